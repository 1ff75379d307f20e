## ---- The engines' adapters. See doc/engines.md. build-aux/check-love runs the one for LÖVE.

EXTRA_DIST += src/adapters/cocos2d-x/sepglow_cocos2d.cpp src/adapters/cocos2d-x/sepglow_cocos2d.h \
	src/adapters/love/sepglow.lua tests/love/conf.lua tests/love/look.style tests/love/main.lua
