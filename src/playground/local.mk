## ---- The playground. See doc/web.md.

web_files = $(filter-out %.c %.h %.mk %.ts,$(call files_like,src/playground/*.*))
EXTRA_DIST += $(web_files) src/playground/sepglow.d.ts $(call files_like,tests/web/*.*)

if WEB
# The page reads its settings, and warns, with the command's code.
web_sources = $(call files_like,src/playground/*.c) src/common.c src/headless/scene.c \
	$(patsubst %,src/cli/%.c,arguments bleed cells inputs options report style survey warnings)
web_headers = $(call files_like,src/playground/*.h) $(call files_like,src/cli/*.h)

all-local: web/sepglow.js $(web_files:src/playground/%=web/%)

web/%: src/playground/%
	$(AM_V_GEN)$(MKDIR_P) web && cp -f $< $@

web/sepglow.js: $(web_sources) $(web_headers) style_text.h libsepglow.la
	$(AM_V_GEN)$(MKDIR_P) web && \
	$(CC) -I. $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ \
		$(web_sources:%=$(srcdir)/%) .libs/libsepglow.a --no-entry \
		-sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH \
		-sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=ccall,GL

clean-local:
	rm -rf web
endif
