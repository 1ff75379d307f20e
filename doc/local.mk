## ---- The manual and the examples

dist_man_MANS = doc/man/sepglow.3
EXTRA_DIST += $(call files_like,doc/*.md) doc/images build-aux/make-pictures \
	build-aux/make-chart.py doc/examples/CMakeLists.txt doc/examples/client.py
examples =

if HAVE_SDL3
examples += doc/examples/sdl3_window
doc_examples_sdl3_window_CFLAGS = $(AM_CFLAGS) $(SDL3_CFLAGS)
doc_examples_sdl3_window_LDADD = libsepglow.la $(SDL3_LIBS)
endif
if HAVE_IMGUI
examples += doc/examples/glfw_imgui
doc_examples_glfw_imgui_SOURCES = doc/examples/glfw_imgui.cpp
doc_examples_glfw_imgui_CXXFLAGS = -Wall -Wextra $(IMGUI_CFLAGS)
doc_examples_glfw_imgui_LDADD = libsepglow.la $(IMGUI_LIBS)
endif

if HEADLESS
dist_man_MANS += doc/man/sepglow.1 doc/man/sepglow-headless.3
endif

if HAVE_EGL
examples += doc/examples/minimal doc/examples/group doc/examples/text doc/examples/recipes \
	doc/figures
examples += doc/examples/pixels
doc_examples_pixels_LDADD = libsepglow-headless.la libsepglow.la
doc_examples_minimal_LDADD = libsepglow-headless.la libsepglow.la
offscreen = doc/examples/offscreen.c doc/examples/offscreen.h
offscreen_font = $(offscreen) doc/examples/font.c doc/examples/font.h
offscreen_flags = $(AM_CFLAGS) $(EGL_CFLAGS) $(GLES_CFLAGS)
offscreen_libs = libsepglow-headless.la libsepglow.la $(GLES_LIBS) $(LIBM)
doc_examples_group_SOURCES = doc/examples/group.c $(offscreen)
doc_examples_group_CFLAGS = $(offscreen_flags)
doc_examples_group_LDADD = $(offscreen_libs)
doc_examples_text_SOURCES = doc/examples/text.c $(offscreen_font)
doc_examples_text_CFLAGS = $(offscreen_flags)
doc_examples_text_LDADD = $(offscreen_libs)
doc_examples_recipes_SOURCES = doc/examples/recipes.c $(offscreen)
doc_examples_recipes_CFLAGS = $(offscreen_flags)
doc_examples_recipes_LDADD = $(offscreen_libs) $(EGL_LIBS)
examples += doc/examples/first doc/examples/styles
doc_examples_first_SOURCES = doc/examples/first.c $(offscreen)
doc_examples_first_CFLAGS = $(offscreen_flags)
doc_examples_first_LDADD = $(offscreen_libs) $(EGL_LIBS)
examples += doc/examples/scene doc/examples/mesh doc/examples/dissolve doc/examples/overlay \
	doc/examples/xray
batcher = $(offscreen) doc/examples/batcher.c doc/examples/batcher.h
doc_examples_scene_SOURCES = doc/examples/scene.c $(batcher)
doc_examples_scene_CFLAGS = $(offscreen_flags)
doc_examples_scene_LDADD = $(offscreen_libs)
doc_examples_styles_SOURCES = doc/examples/styles.c $(batcher)
doc_examples_styles_CFLAGS = $(offscreen_flags)
doc_examples_styles_LDADD = $(offscreen_libs)
doc_examples_mesh_SOURCES = doc/examples/mesh.c $(batcher)
doc_examples_mesh_CFLAGS = $(offscreen_flags)
doc_examples_mesh_LDADD = $(offscreen_libs)
doc_examples_dissolve_SOURCES = doc/examples/dissolve.c $(batcher)
doc_examples_dissolve_CFLAGS = $(offscreen_flags)
doc_examples_dissolve_LDADD = $(offscreen_libs)
doc_examples_overlay_SOURCES = doc/examples/overlay.c $(batcher)
doc_examples_overlay_CFLAGS = $(offscreen_flags)
doc_examples_overlay_LDADD = $(offscreen_libs)
doc_examples_xray_SOURCES = doc/examples/xray.c $(offscreen)
doc_examples_xray_CFLAGS = $(offscreen_flags)
doc_examples_xray_LDADD = $(offscreen_libs)
doc_figures_SOURCES = doc/figures.c $(offscreen_font)
doc_figures_CFLAGS = $(offscreen_flags)
doc_figures_LDADD = $(offscreen_libs)
if HAVE_SDL
examples += doc/examples/sdl_window
doc_examples_sdl_window_CFLAGS = $(AM_CFLAGS) $(SDL_CFLAGS)
doc_examples_sdl_window_LDADD = libsepglow.la $(SDL_LIBS)
endif

demo_options = --style gold --layer --glow 60 --glow-spread 6 --glow-color ff8a2070 \
	--background 0b0a1e
CLEANFILES += demo.png

.PHONY: demo pictures
demo: all
	./sepglow render $(srcdir)/doc/images/wordmark.png -o demo.png $(demo_options)
	@echo 'Wrote $(abs_builddir)/demo.png'

# Every rendered picture in the README and the manual.
pictures: demo doc/figures$(EXEEXT)
	cp demo.png $(srcdir)/doc/images/demo.png
	$(SHELL) $(srcdir)/build-aux/make-pictures .
endif
