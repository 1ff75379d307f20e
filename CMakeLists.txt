# The libraries and the command, for those who use CMake. See doc/building.md. The tests are built
# by autotools.
cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS include/sepglow/sepglow.h version REGEX "^#define SEPGLOW_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(sepglow VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(SEPGLOW_HEADLESS "Also build sepglow::headless, which needs libpng" OFF)
option(SEPGLOW_COMMAND "Also build that and the command, which needs json-c, libxml2 and libwebp" OFF)
option(SEPGLOW_EGL "Let those two use GL, if EGL is found" ON)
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

# Gives a target a header that holds the files that fit a pattern.
function(sepglow_embed target header pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    list(FILTER files EXCLUDE REGEX "/\\.[^/]*$") # a shell's * leaves hidden files out too
    set(output "${PROJECT_BINARY_DIR}/generated/${header}")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DOUTPUT=${output}"
                -P "${PROJECT_SOURCE_DIR}/build-aux/cmake/embed-shaders.cmake"
        DEPENDS ${files} "${PROJECT_SOURCE_DIR}/build-aux/cmake/embed-shaders.cmake"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

sepglow_add_library(sepglow sepglow src/sepglow.c src/sepglow.map)
sepglow_embed(sepglow shader_text.h shaders/*.*)
# As in configure.ac: these vectorise the row loops of src/cpu, and let a linker drop the GL code.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(sepglow PRIVATE -fno-math-errno -fno-trapping-math -ffunction-sections
        -fdata-sections $<$<C_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
endif()

if(SEPGLOW_HEADLESS OR SEPGLOW_COMMAND)
    set(posix _XOPEN_SOURCE=700 _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
    find_package(PkgConfig REQUIRED)
    if(SEPGLOW_EGL)
        pkg_check_modules(SEPGLOW_GL QUIET egl glesv2)
    endif()
    if(SEPGLOW_EGL AND SEPGLOW_GL_FOUND)
        set(EGL_MODULE egl)
    else()
        message(STATUS "sepglow: no EGL, so the headless library and the command only draw on the CPU")
    endif()
    pkg_check_modules(SEPGLOW_LINKED REQUIRED ${EGL_MODULE} libpng>=1.6)
    sepglow_add_library(sepglow-headless headless src/headless/headless.c src/headless/headless.map)
    target_compile_definitions(sepglow-headless PRIVATE ${posix}
        $<$<NOT:$<BOOL:${EGL_MODULE}>>:SEPGLOW_WITHOUT_EGL>)
    target_include_directories(sepglow-headless PRIVATE ${SEPGLOW_LINKED_INCLUDE_DIRS})
    target_link_libraries(sepglow-headless
        PUBLIC sepglow PRIVATE ${SEPGLOW_LINKED_LINK_LIBRARIES} ${CMAKE_DL_LIBS})
endif()

if(SEPGLOW_COMMAND)
    include(build-aux/cmake/command.cmake)
endif()

if(SEPGLOW_INSTALL)
    include(build-aux/cmake/install.cmake)
endif()
