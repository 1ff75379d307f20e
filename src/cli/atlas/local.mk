## ---- sepglow atlas
