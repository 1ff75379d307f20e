## ---- Tests of stacks
