## ---- The engines. See doc/engines.md. build-aux/check-love and test-cocos run the adapters.

EXTRA_DIST += build-aux/test-cocos src/adapters tests/love tests/cocos2d-x tests/sdl/places.sh

if HAVE_SDL
check_PROGRAMS += tests/sdl/sdl_places
tests_sdl_sdl_places_CFLAGS = $(AM_CFLAGS) $(SDL_CFLAGS)
tests_sdl_sdl_places_LDADD = libsepglow.la $(SDL_LIBS)
TESTS += tests/sdl/places.sh
endif
