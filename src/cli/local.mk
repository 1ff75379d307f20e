## ---- The command

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = build-aux/completion/sepglow
bin_PROGRAMS = sepglow
sepglow_CFLAGS = $(AM_CFLAGS) $(GLES_CFLAGS) -pthread
sepglow_LDADD = libsepglow-headless.la libsepglow.la $(LIBM)
sepglow_SOURCES = \
	src/cli/arguments.c src/cli/arguments.h src/cli/background.c src/cli/background.h \
	src/cli/bleed.c src/cli/bleed.h src/cli/cells.c src/cli/cells.h src/cli/cli.h \
	src/cli/compare.c src/cli/enlarge.c src/cli/enlarge.h src/cli/files.c src/cli/film.c \
	src/cli/film.h src/cli/help.c src/cli/info.c src/cli/inputs.c src/cli/inputs.h \
	src/cli/main.c src/cli/options.c src/cli/options.h src/cli/outputs.c src/cli/outputs.h \
	src/cli/picture.c src/cli/picture.h src/cli/render.c src/cli/report.c src/cli/sheet.c \
	src/cli/sheet.h src/cli/style.c src/cli/style.h src/cli/survey.c src/cli/survey.h \
	src/cli/stop.c src/cli/warnings.c src/cli/warnings.h
