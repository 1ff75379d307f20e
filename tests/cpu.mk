## ---- Tests of the CPU renderer
