## ---- Tests of the command

EXTRA_DIST += tests/check.py tests/cores.py tests/measures.py

if HEADLESS
if HAVE_CHECK
check_PROGRAMS += tests/arguments
TESTS += tests/arguments
tests_arguments_SOURCES = tests/arguments.c src/cli/arguments.c src/cli/look.c src/cli/options.c \
	src/cli/folders.c src/cli/report.c src/cli/style.c
tests_arguments_LDADD = $(public)
check_PROGRAMS += tests/faulty_check
tests_faulty_check_SOURCES = tests/faulty_check.c src/cli/arguments.c src/cli/bench/host.c \
	src/cli/gl/check.c src/cli/gl/check_cases.c src/cli/gl/check_paths.c src/cli/gl/renderer.c \
	src/cli/images.c src/cli/look.c src/cli/report.c src/cli/style.c
tests_faulty_check_LDADD = libsepglow-headless.la libsepglow.la $(outside) $(LIBDL)
endif
if HAVE_PYTHON
TESTS += tests/check.py tests/cores.py tests/measures.py
endif
endif
