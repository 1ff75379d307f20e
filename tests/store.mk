## ---- Tests of pages, of what drawing costs, and of the benchmark.

EXTRA_DIST += tests/bench.py

if HEADLESS
if HAVE_PYTHON
TESTS += tests/bench.py
endif
if HAVE_CHECK
check_PROGRAMS += tests/costs tests/pages tests/stretched tests/zoom
TESTS += tests/costs tests/pages tests/stretched tests/zoom
tests_pages_SOURCES = tests/pages.c $(heap)
tests_pages_LDADD = $(inside)
tests_pages_LDFLAGS = $(wrap_heap)
tests_costs_LDADD = $(public)
tests_stretched_LDADD = $(public)
tests_zoom_LDADD = $(public)
endif
endif
