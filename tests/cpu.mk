## ---- Tests of the CPU renderer

if HEADLESS
if HAVE_CHECK
tests_libsupport_la_SOURCES += tests/support/cpu_rig.c tests/support/cpu_rig.h \
	tests/support/style_model.c tests/support/style_model.h

cpu_suites = tests/cpu_calls tests/cpu_effects tests/photoshop
check_PROGRAMS += $(cpu_suites)
TESTS += $(cpu_suites)
tests_cpu_calls_SOURCES = tests/cpu_calls.c $(heap)
tests_cpu_calls_LDADD = $(inside)
tests_cpu_calls_LDFLAGS = $(wrap_heap) -pthread
tests_cpu_effects_LDADD = $(public)
tests_photoshop_LDADD = $(public)
endif
endif

TESTS += tests/cpu_only.sh
EXTRA_DIST += tests/cpu_only.sh
