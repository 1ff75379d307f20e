## ---- Tests of pages, of what drawing costs, and of the benchmark.

EXTRA_DIST += tests/bench.py

if HEADLESS
if HAVE_PYTHON
TESTS += tests/bench.py
endif
if HAVE_CHECK
check_PROGRAMS += tests/pages tests/zoom
TESTS += tests/pages tests/zoom
tests_pages_SOURCES = tests/pages.c $(heap)
tests_pages_LDADD = $(inside)
tests_pages_LDFLAGS = $(wrap_heap)
tests_zoom_LDADD = $(public)
endif
endif
