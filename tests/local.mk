## ---- Tests. See doc/testing.md.

check_PROGRAMS = $(examples)
TESTS =
TEST_EXTENSIONS = .sh .py
SH_LOG_COMPILER = $(SHELL)

# Real sprites and PngSuite. The tests that need them skip when the folder is absent.
SEPGLOW_TEST_DATA ?= $(abs_top_srcdir)/../shared
test_environment = srcdir='$(abs_top_srcdir)' builddir='$(abs_top_builddir)' CC='$(CC)' \
	CXX='$(CXX)' VERSION='$(VERSION)'
AM_TESTS_ENVIRONMENT = export $(test_environment) SEPGLOW_TEST_DATA='$(SEPGLOW_TEST_DATA)';
PY_LOG_COMPILER = $(PYTHON) -B

EXTRA_DIST += tests/bench.py tests/cli.py tests/common.sh tests/examples.py tests/files.py \
	tests/headers.sh tests/installed.sh tests/locales.sh tests/pngtools.py tests/shaders.sh

EXTRA_DIST += tests/animations.py tests/looks.py tests/messages.py tests/sample.style tests/styles.py

installcheck-local:
	$(test_environment) bindir='$(bindir)' libdir='$(libdir)' pkgconfigdir='$(pkgconfigdir)' \
		headless=$(if $(bin_PROGRAMS),yes,no) $(SHELL) $(abs_top_srcdir)/tests/installed.sh

# The core with its internal functions left global, for the tests that reach inside.
check_LTLIBRARIES = tests/libcore.la
tests_libcore_la_SOURCES = src/sepglow.c
tests_libcore_la_CPPFLAGS = $(AM_CPPFLAGS) -DINTERNAL=
tests_libcore_la_LIBADD = $(LIBM)
null_gl = tests/support/null_gl.c tests/support/null_gl.h

if HEADLESS
if HAVE_CHECK
AM_CPPFLAGS += $(CHECK_CFLAGS) $(EGL_CFLAGS) $(GLES_CFLAGS)
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = \
	tests/support/field.c tests/support/field.h tests/support/host_state.c \
	tests/support/host_state.h tests/support/look.c tests/support/model.c tests/support/model.h \
	tests/support/picture.c tests/support/picture.h tests/support/rig.c tests/support/rig.h \
	tests/support/spy.c tests/support/spy.h tests/support/suite.c tests/support/suite.h \
	tests/support/variety.c tests/support/variety.h tests/support/shading.c \
	tests/support/shading.h tests/support/bevel.c tests/support/bevel.h
outside = $(CHECK_LIBS) $(EGL_LIBS) $(GLES_LIBS) $(LIBM)
public = tests/libsupport.la libsepglow-headless.la libsepglow.la $(outside)

# These link the core's objects, to reach inside or to watch its allocations.
inside = tests/libsupport.la tests/libcore.la libsepglow-headless.la $(outside)
heap = tests/support/heap.c tests/support/heap.h
wrap_heap = -Wl,--wrap=malloc,--wrap=calloc,--wrap=free

suites = tests/sprites tests/effects tests/batches tests/cases tests/textures tests/host \
	tests/headless tests/fuzz tests/api tests/plans tests/calls tests/groups tests/items \
	tests/kept tests/promises tests/sequences tests/live tests/sources tests/ramps tests/shadows \
	tests/scenes tests/mediump tests/frames tests/samples tests/strong tests/egl tests/quirks \
	tests/drawings tests/host_atlas tests/light tests/sharing tests/costs tests/pages \
	tests/stretched tests/zoom tests/style_text tests/style_calls tests/style_bakes \
	tests/bevels tests/faces
check_PROGRAMS += $(suites)
TESTS += $(suites) tests/locales.sh
tests_egl_LDADD = $(public) $(LIBDL)
tests_quirks_LDADD = $(public)
tests_api_LDADD = $(public)
tests_cases_LDADD = $(public)
tests_effects_LDADD = $(public)
tests_live_LDADD = $(public)
tests_sources_LDADD = $(public)
tests_ramps_LDADD = $(public)
tests_shadows_LDADD = $(public)
tests_scenes_LDADD = $(public)
tests_mediump_LDADD = $(public)
tests_headless_LDADD = $(public)
tests_samples_LDADD = $(public)
tests_strong_LDADD = $(public)
tests_sprites_LDADD = $(public)
tests_textures_LDADD = $(public)
tests_host_atlas_LDADD = $(public)
tests_light_LDADD = $(public)
tests_sharing_LDADD = $(public)
tests_costs_LDADD = $(public)
tests_stretched_LDADD = $(public)
tests_zoom_LDADD = $(public)
tests_style_text_LDADD = $(public)
tests_style_calls_LDADD = $(public)
tests_bevels_LDADD = $(public)
tests_faces_LDADD = $(public)
tests_plans_SOURCES = tests/plans.c $(null_gl)
tests_plans_LDADD = $(inside)
tests_batches_SOURCES = tests/batches.c $(heap)
tests_batches_LDADD = $(inside)
tests_batches_LDFLAGS = $(wrap_heap) -pthread
tests_calls_LDADD = $(public)
tests_items_LDADD = $(public)
tests_kept_LDADD = $(public)
tests_sequences_LDADD = $(public)
tests_groups_SOURCES = tests/groups.c $(heap)
tests_groups_LDADD = $(inside)
tests_groups_LDFLAGS = $(wrap_heap)
tests_promises_SOURCES = tests/promises.c $(heap) $(null_gl)
tests_promises_LDADD = $(inside)
tests_promises_LDFLAGS = $(wrap_heap)
tests_host_SOURCES = tests/host.c $(heap)
tests_host_LDADD = $(inside)
tests_host_LDFLAGS = $(wrap_heap)
tests_drawings_SOURCES = tests/drawings.c $(heap)
tests_drawings_LDADD = $(inside)
tests_drawings_LDFLAGS = $(wrap_heap)
tests_pages_SOURCES = tests/pages.c $(heap)
tests_pages_LDADD = $(inside)
tests_pages_LDFLAGS = $(wrap_heap)
tests_style_bakes_SOURCES = tests/style_bakes.c $(heap)
tests_style_bakes_LDADD = $(inside)
tests_style_bakes_LDFLAGS = $(wrap_heap)
tests_frames_SOURCES = tests/frames.c src/headless/headless.c $(heap)
tests_frames_CFLAGS = $(AM_CFLAGS) $(PNG_CFLAGS)
tests_frames_LDADD = tests/libsupport.la libsepglow.la $(outside) $(PNG_LIBS)
tests_frames_LDFLAGS = $(wrap_heap)
tests_fuzz_LDADD = $(public)
endif

if HAVE_PYTHON
TESTS += tests/animations.py tests/bench.py tests/cli.py tests/examples.py tests/files.py \
	tests/looks.py tests/messages.py tests/styles.py
endif
endif

check_PROGRAMS += tests/shader_variants
tests_shader_variants_SOURCES = tests/shader_variants.c $(null_gl)
tests_shader_variants_LDADD = libsepglow.la
TESTS += tests/shaders.sh tests/headers.sh

# For build-aux/check-shims.
EXTRA_DIST += tests/shims
