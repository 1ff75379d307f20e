## ---- For a host that keeps its own batcher and shaders

if HEADLESS
if HAVE_CHECK
host_suites = tests/drawings tests/host_atlas tests/light tests/sharing
check_PROGRAMS += $(host_suites)
TESTS += $(host_suites)
tests_drawings_SOURCES = tests/drawings.c $(heap)
tests_drawings_LDADD = $(inside)
tests_drawings_LDFLAGS = $(wrap_heap)
tests_host_atlas_LDADD = $(public)
tests_light_LDADD = $(public)
tests_sharing_LDADD = $(public)
endif
endif
