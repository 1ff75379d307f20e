## ---- The package that CMake's find_package() reads

cmakedir = $(libdir)/cmake/sepglow
dist_cmake_DATA = build-aux/cmake/sepglow-config.cmake
cmake_DATA = sepglow-targets.cmake sepglow-config-version.cmake
CLEANFILES += $(cmake_DATA)
EXTRA_DIST += CMakeLists.txt $(call files_like,build-aux/cmake/*.cmake) \
	build-aux/cmake/sepglow-config-version.cmake.in build-aux/cmake/sepglow-targets.cmake.in

# Not by configure, which leaves ${prefix} in the folders' names.
fill_template = $(AM_V_GEN)$(SED) -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
	-e 's|@VERSION[@]|$(VERSION)|' -e 's|@POINTER_SIZE[@]|$(POINTER_SIZE)|' -e 's|@LIBM[@]|$(LIBM)|' \
	-e 's|@HEADLESS_LIBS[@]|$(EGL_LIBS) $(PNG_LIBS) $(LIBDL) $(LIBM)|' $< >$@.tmp && mv $@.tmp $@
sepglow-targets.cmake: build-aux/cmake/sepglow-targets.cmake.in Makefile
	$(fill_template)
sepglow-config-version.cmake: build-aux/cmake/sepglow-config-version.cmake.in Makefile
	$(fill_template)
