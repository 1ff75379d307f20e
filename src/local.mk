## ---- libsepglow

# src/sepglow.c lists the sources, and the core's shaders are every file in shaders/.
shader_files = $(sort $(wildcard $(srcdir)/shaders/*.*))
BUILT_SOURCES += shader_text.h
shader_text.h: $(shader_files) shaders build-aux/embed-shaders
	$(AM_V_GEN)$(embed) $(shader_files) >$@.tmp && mv $@.tmp $@

pkginclude_HEADERS = include/sepglow/sepglow.h include/sepglow/style.h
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

# The styles are installed as examples to start from, and the command has them built in.
stylesdir = $(pkgdatadir)/styles
dist_styles_DATA = $(call files_like,src/styles/*.style)
BUILT_SOURCES += style_text.h
style_text.h: $(dist_styles_DATA) build-aux/embed-shaders
	$(AM_V_GEN)$(embed) $(dist_styles_DATA:%=$(srcdir)/%) >$@.tmp && mv $@.tmp $@

EXTRA_DIST += shaders src/sepglow.map src/headless/headless.map build-aux/amalgamate

# Automake does not know the files that a library's one source includes.
dist-hook:
	(cd $(srcdir) && find src -name '*.[ch]' ! -path 'src/cli/*') | while read -r file; do \
		$(MKDIR_P) "$(distdir)/$${file%/*}" && cp -pf "$(srcdir)/$$file" "$(distdir)/$$file" || exit; \
	done
	$(SHELL) $(srcdir)/build-aux/amalgamate '$(distdir)/build-aux/amalgamation'
