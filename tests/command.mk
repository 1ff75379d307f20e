## ---- Tests of the command

EXTRA_DIST += tests/cores.py

if HEADLESS
if HAVE_CHECK
check_PROGRAMS += tests/arguments
TESTS += tests/arguments
tests_arguments_SOURCES = tests/arguments.c src/cli/arguments.c src/cli/look.c src/cli/options.c \
	src/cli/report.c src/cli/style.c
tests_arguments_LDADD = $(public)
endif
if HAVE_PYTHON
TESTS += tests/cores.py
endif
endif
