# What `cmake --install` installs: each library with its headers and pkg-config file, and the package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

function(sepglow_install_library target)
    install(TARGETS ${target} EXPORT sepglow INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    foreach(header IN LISTS ARGN)
        install(FILES include/sepglow/${header} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/sepglow")
    endforeach()

    # Relative to the file, since `cmake --install --prefix` may choose the prefix later.
    set(folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
    file(RELATIVE_PATH prefix "${folder}" "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH includedir "${folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    set(prefix "\${pcfiledir}/${prefix}")
    set(exec_prefix "\${prefix}")
    set(includedir "\${pcfiledir}/${includedir}")
    set(libdir "\${pcfiledir}/..")
    set(PACKAGE_VERSION ${PROJECT_VERSION})
    set(LIBM -lm)
    configure_file(build-aux/${target}.pc.in ${target}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${target}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

sepglow_install_library(sepglow sepglow.h style.h)
if(TARGET sepglow-headless)
    sepglow_install_library(sepglow-headless headless.h)
endif()

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/sepglow")
set(version_file "${PROJECT_BINARY_DIR}/sepglow-config-version.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
install(EXPORT sepglow NAMESPACE sepglow:: FILE sepglow-targets.cmake DESTINATION "${package}")
install(FILES build-aux/cmake/sepglow-config.cmake "${version_file}" DESTINATION "${package}")
