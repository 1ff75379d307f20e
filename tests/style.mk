## ---- Styles

EXTRA_DIST += tests/locales.sh

if HEADLESS
if HAVE_CHECK
style_suites = tests/style_text tests/style_bakes
check_PROGRAMS += $(style_suites)
TESTS += $(style_suites) tests/locales.sh
tests_style_text_LDADD = $(public)
tests_style_bakes_SOURCES = tests/style_bakes.c $(heap)
tests_style_bakes_LDADD = $(inside)
tests_style_bakes_LDFLAGS = $(wrap_heap)
endif
endif
