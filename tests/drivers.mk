## ---- Tests of GL state, callbacks and drivers
