ACLOCAL_AMFLAGS = -I build-aux/autotools
AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -D_XOPEN_SOURCE=700
AM_CFLAGS = $(BASE_CFLAGS)

# current:revision:age, shared by both libraries. See doc/packaging.md before changing it.
version_info = -version-info 0:0:0

EXTRA_DIST = LICENSE NEWS README.md quickstart .clang-format .clang-tidy
EXTRA_DIST += build-aux/abi build-aux/against-imagemagick build-aux/bench-web build-aux/check-abi \
	build-aux/check-packages build-aux/check-web build-aux/common.sh build-aux/debian \
	build-aux/install-packages build-aux/lint build-aux/sepglow.spec build-aux/web.sh
CLEANFILES = $(BUILT_SOURCES)

## ---- Shaders

shader_files = \
	shaders/blur.frag shaders/blur_fine.frag shaders/columns.frag shaders/composite.frag \
	shaders/composite.vert shaders/dilate.frag shaders/field.glsl shaders/filter.glsl \
	shaders/filter.vert shaders/gather.frag shaders/gather.vert shaders/grid.frag \
	shaders/hairline.frag shaders/item.glsl shaders/ring.frag \
	shaders/node.glsl shaders/reduce.frag shaders/refine.frag shaders/rim.frag \
	shaders/round.frag shaders/rows.frag shaders/seed.frag shaders/single_pass.glsl \
	shaders/sprite.glsl
plain_files = shaders/plain.frag shaders/plain.vert

BUILT_SOURCES = shader_text.h plain_text.h
EXTRA_DIST += $(shader_files) $(plain_files) build-aux/embed-shaders
embed = $(SHELL) $(srcdir)/build-aux/embed-shaders

shader_text.h: $(shader_files) build-aux/embed-shaders
	$(AM_V_GEN)$(embed) $(shader_files:%=$(srcdir)/%) >$@.tmp && mv $@.tmp $@

plain_text.h: $(plain_files) build-aux/embed-shaders
	$(AM_V_GEN)$(embed) $(plain_files:%=$(srcdir)/%) >$@.tmp && mv $@.tmp $@

## ---- libsepglow

pkginclude_HEADERS = include/sepglow/sepglow.h
pkgconfig_DATA = sepglow.pc
lib_LTLIBRARIES = libsepglow.la

# The objects stand apart so that the tests can reach inside.
noinst_LTLIBRARIES = libcore.la
libcore_la_CFLAGS = $(AM_CFLAGS) $(LIBRARY_CFLAGS)
libcore_la_LIBADD = $(LIBM)
libcore_la_SOURCES = \
	src/bake.c src/common.c src/common.h src/context.c src/context.h src/draw.c \
	src/helpers.c src/memory.c src/reserve.c \
	src/plan/chain.c src/plan/chain.h src/plan/composite.c src/plan/composite.h \
	src/plan/geometry.c src/plan/geometry.h src/plan/glow.c src/plan/layout.c \
	src/plan/layout.h src/plan/mask.h src/plan/page.c src/plan/page.h src/plan/params.c \
	src/plan/params.h src/plan/passes.c src/plan/passes.h src/plan/plan.c src/plan/plan.h \
	src/plan/stroke.c src/plan/variant.c src/plan/variant.h \
	src/gl/api.h src/gl/loader.c src/gl/programs.c src/gl/programs.h src/gl/runner.c \
	src/gl/runner.h src/gl/state.c src/gl/state.h src/gl/surface.c src/gl/surface.h

libsepglow_la_SOURCES =
libsepglow_la_LIBADD = libcore.la
libsepglow_la_LDFLAGS = -no-undefined $(version_info)
EXTRA_libsepglow_la_DEPENDENCIES = src/sepglow.map
EXTRA_DIST += src/sepglow.map src/headless/headless.map
if VERSION_SCRIPTS
libsepglow_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/sepglow.map
endif

if HEADLESS

## ---- libsepglow-headless

pkginclude_HEADERS += include/sepglow/headless.h
pkgconfig_DATA += sepglow-headless.pc
lib_LTLIBRARIES += libsepglow-headless.la

libsepglow_headless_la_CFLAGS = $(AM_CFLAGS) $(LIBRARY_CFLAGS) $(EGL_CFLAGS) $(GLES_CFLAGS) \
	$(PNG_CFLAGS)
libsepglow_headless_la_LIBADD = libsepglow.la $(EGL_LIBS) $(PNG_LIBS) $(LIBM)
libsepglow_headless_la_LDFLAGS = -no-undefined $(version_info)
EXTRA_libsepglow_headless_la_DEPENDENCIES = src/headless/headless.map
if VERSION_SCRIPTS
libsepglow_headless_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/headless/headless.map
endif
libsepglow_headless_la_SOURCES = src/common.c \
	src/headless/blocks.c src/headless/egl.c src/headless/egl.h src/headless/image.c \
	src/headless/image.h src/headless/pieces.c src/headless/png_io.c src/headless/png_io.h \
	src/headless/png_read.c src/headless/png_write.c src/headless/renderer.c \
	src/headless/renderer.h src/headless/save.c src/headless/scene.c src/headless/scene.h \
	src/headless/upload.c

## ---- The command

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = build-aux/completion/sepglow
bin_PROGRAMS = sepglow
sepglow_CFLAGS = $(AM_CFLAGS) $(GLES_CFLAGS) -pthread
sepglow_LDADD = libsepglow-headless.la libsepglow.la $(LIBM)
sepglow_SOURCES = \
	src/cli/background.c src/cli/background.h \
	src/cli/bench.c src/cli/bench_art.c src/cli/bench_art.h src/cli/cli.h src/cli/color.c \
	src/cli/color.h src/cli/compare.c src/cli/files.c src/cli/help.c src/cli/host.c \
	src/cli/host.h src/cli/info.c src/cli/main.c src/cli/options.c src/cli/options.h \
	src/cli/outputs.c src/cli/outputs.h src/cli/render.c src/cli/report.c src/cli/sheet.c \
	src/cli/sheet.h src/cli/values.c src/cli/values.h src/cli/warnings.c src/cli/warnings.h \
	src/cli/workload.c src/cli/workload.h

endif

include doc/local.mk
include tests/local.mk
