## ---- Tests of what a layer style adds: bevels, fills, knockouts, emission and the overlay.

if HEADLESS
if HAVE_CHECK
tests_libsupport_la_SOURCES += tests/support/bevel.c tests/support/bevel.h
check_PROGRAMS += tests/bevels tests/faces
TESTS += tests/bevels tests/faces
tests_bevels_LDADD = $(public)
tests_faces_LDADD = $(public)
endif
endif
