## ---- sepglow atlas

# These need no GL and no picture, so the fuzzer links them too.
atlas_formats = \
	src/cli/atlas/atlas.c src/cli/atlas/atlas.h src/cli/atlas/data.c src/cli/atlas/font.c \
	src/cli/atlas/font.h src/cli/atlas/font_binary.c src/cli/atlas/font_json.c \
	src/cli/atlas/json_tree.h src/cli/atlas/font_text.c src/cli/atlas/font_xml.c src/cli/atlas/gdx.c \
	src/cli/atlas/json.c src/cli/atlas/json_text.c src/cli/atlas/json_text.h \
	src/cli/atlas/layout.c src/cli/atlas/layout.h src/cli/atlas/lines.c \
	src/cli/atlas/lines.h src/cli/atlas/plist.c src/cli/atlas/sparrow.c src/cli/atlas/xml.c \
	src/cli/atlas/xml.h
atlas_cflags = $(JSON_CFLAGS) $(XML_CFLAGS)
atlas_libs = $(JSON_LIBS) $(XML_LIBS)

sepglow_CFLAGS += $(atlas_cflags) $(WEBP_CFLAGS)
sepglow_LDADD += $(atlas_libs) $(WEBP_LIBS)
sepglow_SOURCES += $(atlas_formats) \
	src/cli/atlas/alpha.c src/cli/atlas/alpha.h src/cli/atlas/choose.c src/cli/atlas/choose.h \
	src/cli/atlas/command.c src/cli/atlas/data_file.h src/cli/atlas/find.c src/cli/atlas/find.h \
	src/cli/atlas/look.c src/cli/atlas/look.h src/cli/atlas/names.c src/cli/atlas/names.h \
	src/cli/atlas/paint.c src/cli/atlas/paint.h src/cli/atlas/sources.c src/cli/atlas/sources.h \
	src/cli/atlas/sharing.c src/cli/atlas/sharing.h \
	src/cli/atlas/stems.c src/cli/atlas/stems.h src/cli/atlas/summary.c src/cli/atlas/summary.h

atlas_tests = tests/atlas_alpha.py tests/atlas_files.py tests/atlas_fonts.py \
	tests/atlas_font_forms.py tests/atlas_formats.py tests/atlas_slices.py tests/folders.py
EXTRA_DIST += tests/atlas tests/fonts $(atlas_tests) tests/atlas_readers.py \
	tests/web/atlas.html tests/web/atlas.test.js tests/web/atlas.tsconfig.json \
	tests/web/atlas-page.js tests/web/atlas-phaser.js tests/web/atlas-pixi.js \
	tests/web/atlas-spine.test.js tests/web/atlas-tools.js
if HAVE_PYTHON
TESTS += $(atlas_tests)
endif
if HAVE_CHECK
check_PROGRAMS += tests/atlas_fuzz
TESTS += tests/atlas_fuzz
tests_atlas_fuzz_SOURCES = tests/atlas_fuzz.c src/cli/report.c $(atlas_formats)
tests_atlas_fuzz_CFLAGS = $(AM_CFLAGS) $(atlas_cflags)
tests_atlas_fuzz_LDADD = $(public) $(atlas_libs)
endif
