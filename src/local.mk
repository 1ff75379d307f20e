## ---- libsepglow

# src/sepglow.c lists the sources, and the core's shaders are every file in shaders/.
shader_files = $(sort $(wildcard $(srcdir)/shaders/*.*))
BUILT_SOURCES += shader_text.h
shader_text.h: $(shader_files) shaders build-aux/embed-shaders
	$(AM_V_GEN)$(embed) $(shader_files) >$@.tmp && mv $@.tmp $@

pkginclude_HEADERS = include/sepglow/sepglow.h
pkgconfig_DATA = sepglow.pc
lib_LTLIBRARIES = libsepglow.la

libsepglow_la_SOURCES = src/sepglow.c
libsepglow_la_CFLAGS = $(AM_CFLAGS) $(LIBRARY_CFLAGS)
libsepglow_la_LIBADD = $(LIBM)
libsepglow_la_LDFLAGS = -no-undefined $(version_info)
EXTRA_libsepglow_la_DEPENDENCIES = src/sepglow.map
if VERSION_SCRIPTS
libsepglow_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/sepglow.map
endif

EXTRA_DIST += shaders src/sepglow.map src/headless/headless.map
dist-hook: dist-library-sources
.PHONY: dist-library-sources
dist-library-sources:
	cd $(srcdir) && find src -name '*.[ch]' ! -path 'src/cli/*' | tar -cf - -T - | \
		(cd '$(abs_top_builddir)' && cd '$(distdir)' && tar -xf -)
