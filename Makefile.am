ACLOCAL_AMFLAGS = -I build-aux/autotools
AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -D_XOPEN_SOURCE=700
AM_CFLAGS = $(BASE_CFLAGS)

# current:revision:age, shared by both libraries. See doc/packaging.md before changing it.
version_info = -version-info 0:0:0

EXTRA_DIST = LICENSE NEWS README.md quickstart .clang-format .clang-tidy
EXTRA_DIST += build-aux/abi build-aux/against-imagemagick build-aux/bench-web build-aux/check-abi \
	build-aux/check-packages build-aux/check-web build-aux/common.sh build-aux/debian \
	build-aux/install-packages build-aux/lint build-aux/mypy.ini build-aux/sepglow.spec \
	build-aux/web.sh
CLEANFILES = $(BUILT_SOURCES)

BUILT_SOURCES =
embed = $(SHELL) $(srcdir)/build-aux/embed-shaders
EXTRA_DIST += build-aux/embed-shaders

include src/local.mk
if HEADLESS
include src/headless/local.mk
include src/cli/local.mk
include src/cli/atlas/local.mk
include src/cli/bench/local.mk
endif
include doc/local.mk
include tests/local.mk
