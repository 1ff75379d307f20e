## ---- The command

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = build-aux/completion/sepglow
bin_PROGRAMS = sepglow
sepglow_CFLAGS = $(AM_CFLAGS) $(GLES_CFLAGS) -pthread
sepglow_LDADD = libsepglow-headless.la libsepglow.la $(LIBM)
sepglow_SOURCES = \
	src/cli/arguments.c src/cli/arguments.h src/cli/cells.c src/cli/cells.h src/cli/cli.h \
	src/cli/draw.c src/cli/draw.h src/cli/files.c src/cli/film.c src/cli/film.h \
	src/cli/gl/gl.h src/cli/help.c src/cli/images.c src/cli/images.h src/cli/inputs.c \
	src/cli/inputs.h src/cli/look.c src/cli/look.h src/cli/main.c src/cli/options.c \
	src/cli/options.h src/cli/outputs.c src/cli/outputs.h src/cli/overhang.c \
	src/cli/overhang.h src/cli/parallel.c src/cli/parallel.h src/cli/picture.c \
	src/cli/picture.h src/cli/reel.c src/cli/reel.h src/cli/render.c src/cli/report.c \
	src/cli/stop.c src/cli/style.c src/cli/style.h src/cli/survey.c src/cli/survey.h \
	src/cli/warnings.c src/cli/warnings.h src/cli/folders.c src/cli/folders.h src/cli/save.c \
	src/cli/transaction.c src/cli/transaction.h src/cli/webp.c src/cli/webp.h

if HAVE_EGL
sepglow_SOURCES += \
	src/cli/gl/check.c src/cli/gl/check_cases.c src/cli/gl/check_cases.h \
	src/cli/gl/check_paths.c src/cli/gl/check_paths.h \
	src/cli/gl/compare.c src/cli/gl/info.c src/cli/gl/renderer.c src/cli/gl/renderer.h \
	src/cli/gl/sheet.c src/cli/gl/sheet.h
include src/cli/bench/local.mk
else
sepglow_SOURCES += src/cli/no_gl.c
endif

EXTRA_DIST += build-aux/pack-windows $(call files_like,build-aux/windows/*)
