# The libraries, for projects that use CMake. See doc/building.md. The command and the tests are
# built by autotools.
cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS include/sepglow/sepglow.h version REGEX "^#define SEPGLOW_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(sepglow VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(SEPGLOW_HEADLESS "Also build sepglow::headless, which needs EGL and libpng" OFF)
option(SEPGLOW_INSTALL "Install sepglow's libraries, headers and package files" ${top_level})
if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# Makes sepglow::<name> from one source, which includes the others.
function(sepglow_add_library target name source version_script)
    add_library(${target} ${source})
    add_library(sepglow::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        DEFINE_SYMBOL SEPGLOW_BUILDING_DLL
        SOVERSION 0
        VERSION 0.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH})
    # Before the parent's folders, which may have a common.h of their own.
    target_include_directories(${target} BEFORE
        PRIVATE src "${PROJECT_BINARY_DIR}/generated"
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    if(UNIX)
        target_link_libraries(${target} PRIVATE m)
    endif()
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(version_script "${PROJECT_SOURCE_DIR}/${version_script}")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${version_script}")
        set_target_properties(${target} PROPERTIES LINK_DEPENDS "${version_script}")
    endif()
endfunction()

sepglow_add_library(sepglow sepglow src/sepglow.c src/sepglow.map)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.*)
list(FILTER shaders EXCLUDE REGEX "/\\.[^/]*$") # a shell's * leaves hidden files out too
set(shader_text "${PROJECT_BINARY_DIR}/generated/shader_text.h")
add_custom_command(OUTPUT "${shader_text}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${shaders}" "-DOUTPUT=${shader_text}"
            -P "${PROJECT_SOURCE_DIR}/build-aux/cmake/embed-shaders.cmake"
    DEPENDS ${shaders} build-aux/cmake/embed-shaders.cmake
    VERBATIM)
target_sources(sepglow PRIVATE "${shader_text}")

if(SEPGLOW_HEADLESS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(SEPGLOW_LINKED REQUIRED egl libpng>=1.6)
    pkg_check_modules(SEPGLOW_GLES REQUIRED glesv2)
    sepglow_add_library(sepglow-headless headless src/headless/headless.c src/headless/headless.map)
    target_compile_definitions(sepglow-headless PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
    target_include_directories(sepglow-headless
        PRIVATE ${SEPGLOW_LINKED_INCLUDE_DIRS} ${SEPGLOW_GLES_INCLUDE_DIRS})
    target_link_libraries(sepglow-headless PUBLIC sepglow PRIVATE ${SEPGLOW_LINKED_LINK_LIBRARIES})
endif()

if(SEPGLOW_INSTALL)
    include(build-aux/cmake/install.cmake)
endif()
