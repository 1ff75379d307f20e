if HEADLESS
if HAVE_CHECK
check_LTLIBRARIES = tests/libsupport.la
AM_CPPFLAGS += $(CHECK_CFLAGS)
tests_libsupport_la_SOURCES = tests/support/field.c tests/support/look.c tests/support/model.c tests/support/picture.c tests/support/rig.c tests/support/spy.c tests/support/suite.c
LDADD = tests/libsupport.la libsepglow-headless.la libsepglow.la $(CHECK_LIBS) $(EGL_LIBS) $(GLES_LIBS) $(LIBM)
check_PROGRAMS = tests/effects tests/sprites
endif
endif
