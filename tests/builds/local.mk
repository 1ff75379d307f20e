## ---- Tests of the ABI and of the other builds. See doc/building.md and doc/packaging.md.

EXTRA_DIST += tests/builds/abi.py tests/builds/game/CMakeLists.txt tests/builds/game/game.c \
	tests/builds/wgl.c tests/builds/wine.py

if HAVE_PYTHON
TESTS += tests/builds/abi.py
endif

if HEADLESS
check_PROGRAMS += tests/builds/old_client
TESTS += tests/builds/old_client
tests_builds_old_client_CPPFLAGS = -I$(srcdir)/build-aux/abi/1.0.0 -D_XOPEN_SOURCE=700 $(GLES_CFLAGS)
tests_builds_old_client_LDADD = libsepglow-headless.la libsepglow.la $(GLES_LIBS) $(LIBM)
endif
