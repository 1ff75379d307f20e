## ---- libsepglow-headless. src/headless/headless.c lists the sources.

pkginclude_HEADERS += include/sepglow/headless.h
pkgconfig_DATA += sepglow-headless.pc
lib_LTLIBRARIES += libsepglow-headless.la

libsepglow_headless_la_SOURCES = src/headless/headless.c
libsepglow_headless_la_CFLAGS = $(AM_CFLAGS) $(LIBRARY_CFLAGS) $(EGL_CFLAGS) $(PNG_CFLAGS)
if !HAVE_EGL
libsepglow_headless_la_CFLAGS += -DSEPGLOW_WITHOUT_EGL
endif
libsepglow_headless_la_LIBADD = libsepglow.la $(EGL_LIBS) $(PNG_LIBS) $(LIBDL) $(LIBM)
libsepglow_headless_la_LDFLAGS = -no-undefined $(version_info)
EXTRA_libsepglow_headless_la_DEPENDENCIES = src/headless/headless.map
if VERSION_SCRIPTS
libsepglow_headless_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/headless/headless.map
endif
