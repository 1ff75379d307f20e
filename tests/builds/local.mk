## ---- Tests of the ABI and of the other builds. See doc/building.md and doc/packaging.md.

EXTRA_DIST += tests/builds/abi.py tests/builds/game/CMakeLists.txt tests/builds/game/game.c \
	tests/builds/wgl.c tests/builds/windows.py tests/builds/wine.py

if HAVE_PYTHON
TESTS += tests/builds/abi.py
endif

if HAVE_EGL
old_clients = tests/builds/client_1_0 tests/builds/client_1_1 tests/builds/client_1_2
old_client_flags = -D_XOPEN_SOURCE=700 $(GLES_CFLAGS)
old_client_libraries = libsepglow-headless.la libsepglow.la $(GLES_LIBS) $(LIBM)
check_PROGRAMS += $(old_clients)
TESTS += $(old_clients)
tests_builds_client_1_0_SOURCES = tests/builds/old_client.c
tests_builds_client_1_0_CPPFLAGS = -I$(srcdir)/build-aux/abi/1.0.0 $(old_client_flags)
tests_builds_client_1_0_LDADD = $(old_client_libraries)
tests_builds_client_1_1_SOURCES = tests/builds/old_client.c
tests_builds_client_1_1_CPPFLAGS = -I$(srcdir)/build-aux/abi/1.1.0 $(old_client_flags)
tests_builds_client_1_1_LDADD = $(old_client_libraries)
tests_builds_client_1_2_SOURCES = tests/builds/old_client.c
tests_builds_client_1_2_CPPFLAGS = -I$(srcdir)/build-aux/abi/1.2.0 $(old_client_flags)
tests_builds_client_1_2_LDADD = $(old_client_libraries)
endif
