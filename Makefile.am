ACLOCAL_AMFLAGS = -I build-aux/autotools
AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE
AM_CFLAGS = $(BASE_CFLAGS)

# Release 1.m.p only adds to those before it, so its files are *.so.0.m.p, as with CMake.
version_part = $(word $1,$(subst ., ,$(VERSION)))
version_info = -version-number 0:$(call version_part,2):$(call version_part,3)

EXTRA_DIST = LICENSE NEWS README.md quickstart .clang-format .clang-tidy
files_like = $(patsubst $(srcdir)/%,%,$(sort $(wildcard $(srcdir)/$1)))
EXTRA_DIST += $(call files_like,build-aux/check-*) build-aux/abi build-aux/against-peers \
	build-aux/bench-web build-aux/common.sh build-aux/debian build-aux/install-packages \
	build-aux/lint build-aux/mypy.ini build-aux/sepglow.spec
CLEANFILES = $(BUILT_SOURCES)

BUILT_SOURCES =
embed = $(SHELL) $(srcdir)/build-aux/embed-shaders
EXTRA_DIST += build-aux/embed-shaders

include src/local.mk
if HEADLESS
include src/headless/local.mk
include src/cli/local.mk
endif
include src/playground/local.mk
include build-aux/cmake/local.mk
include doc/local.mk
include tests/local.mk
include tests/bakes.mk
include tests/command.mk
include tests/cpu.mk
include tests/drivers.mk
include tests/stacks.mk
if HEADLESS
include src/cli/atlas/local.mk
endif
include tests/builds/local.mk
include tests/npm.mk
include tests/engines.mk
