## ---- Tests of the passes that bake fields
