## ---- Tests of the command
