## ---- Tests of pages, and of what drawing costs.

if HEADLESS
if HAVE_CHECK
check_PROGRAMS += tests/pages
TESTS += tests/pages
tests_pages_SOURCES = tests/pages.c $(heap)
tests_pages_LDADD = $(inside)
tests_pages_LDFLAGS = $(wrap_heap)
endif
endif
