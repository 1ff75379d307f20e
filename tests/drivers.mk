## ---- Tests of GL state, callbacks and drivers

if HEADLESS
if HAVE_CHECK
tests_libsupport_la_SOURCES += tests/support/precision.c tests/support/precision.h
driver_suites = tests/callbacks tests/drivers tests/neighbours
check_PROGRAMS += $(driver_suites)
TESTS += $(driver_suites)
tests_callbacks_LDADD = $(public)
tests_drivers_LDADD = $(public)
tests_neighbours_LDADD = $(public)
endif
endif
