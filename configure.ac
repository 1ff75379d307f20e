AC_PREREQ([2.69])
AC_INIT([sepglow], [1.3.0])
AC_CONFIG_SRCDIR([include/sepglow/sepglow.h])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_MACRO_DIRS([build-aux/autotools])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_CHECK_SIZEOF([void *])
AC_SUBST([POINTER_SIZE], [$ac_cv_sizeof_void_p])
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

# SEPGLOW_TRY_FLAGS(VARIABLE, FLAGS): appends those that the compiler accepts.
AC_DEFUN([SEPGLOW_TRY_FLAGS], [
    for flag in $2; do
        saved_CFLAGS=$CFLAGS
        CFLAGS="$CFLAGS -Werror $flag"
        AC_MSG_CHECKING([whether $CC accepts $flag])
        AC_COMPILE_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
            [AC_MSG_RESULT([yes]); $1="$$1 $flag"], [AC_MSG_RESULT([no])])
        CFLAGS=$saved_CFLAGS
    done
    AC_SUBST([$1])
])
SEPGLOW_TRY_FLAGS([BASE_CFLAGS], [-std=c11 -Wall -Wextra -Wpedantic -Wconversion -Wshadow \
    -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla])
# MinGW's own isfinite() and isnan() of a double set this off.
AS_CASE([$host], [*-mingw*], [SEPGLOW_TRY_FLAGS([BASE_CFLAGS], [-Wno-float-conversion])])
SEPGLOW_TRY_FLAGS([LIBRARY_CFLAGS], [-fvisibility=hidden])
# These vectorise the row loops of src/cpu at -O2. The user's CFLAGS come later, and so win.
SEPGLOW_TRY_FLAGS([LIBRARY_CFLAGS], [-fno-math-errno -fno-trapping-math -fvect-cost-model=dynamic])
# These let a linker drop the GL code from a static program that only draws on the CPU.
SEPGLOW_TRY_FLAGS([LIBRARY_CFLAGS], [-ffunction-sections -fdata-sections])

# LT_LIB_M misdeclares cos(), and so finds no libm when the user's CFLAGS hold -Werror.
saved_LIBS=$LIBS
LIBS="-lm $LIBS"
AC_LINK_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])], [AC_SUBST([LIBM], [-lm])])
LIBS=$saved_LIBS

AS_CASE([$host], [wasm*], [web=yes], [web=no])

AC_MSG_CHECKING([whether the linker takes version scripts])
echo 'V { global: main; local: *; };' >conftest.map
saved_LDFLAGS=$LDFLAGS
LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [version_scripts=yes], [version_scripts=no])
LDFLAGS=$saved_LDFLAGS
AC_MSG_RESULT([$version_scripts])
AM_CONDITIONAL([VERSION_SCRIPTS], [test $version_scripts = yes && test $web = no])

AC_ARG_ENABLE([headless],
    [AS_HELP_STRING([--disable-headless],
        [build only libsepglow, which needs no other library])],
    [], [enable_headless=yes])
AC_ARG_WITH([egl],
    [AS_HELP_STRING([--with-egl],
        [let the command and the headless library use GL @<:@default: if EGL is found@:>@])],
    [], [with_egl=auto])
AS_IF([test "$enable_headless" = no], [with_egl=no])
AS_IF([test "$with_egl" = auto], [PKG_CHECK_EXISTS([egl glesv2], [with_egl=yes], [
    with_egl=no
    AC_MSG_WARN([no EGL: the command will only draw on the CPU, and most tests are left out])])])
AS_IF([test "$with_egl" != no], [
    PKG_CHECK_MODULES([EGL], [egl])
    PKG_CHECK_MODULES([GLES], [glesv2])
    AC_CHECK_FUNC([dlopen], [], [AC_CHECK_LIB([dl], [dlopen], [AC_SUBST([LIBDL], [-ldl])])])
    AC_SUBST([EGL_MODULE], [egl])
])
AM_CONDITIONAL([HAVE_EGL], [test "$with_egl" != no])

AS_IF([test "$enable_headless" != no], [
    PKG_CHECK_MODULES([PNG], [libpng >= 1.6])
    # For the command alone.
    PKG_CHECK_MODULES([JSON], [json-c >= 0.15])
    PKG_CHECK_MODULES([XML], [libxml-2.0])
    PKG_CHECK_MODULES([WEBP], [libwebp >= 1.1 libwebpmux])
])
AM_CONDITIONAL([HEADLESS], [test "$enable_headless" != no])

AC_ARG_WITH([check],
    [AS_HELP_STRING([--with-check], [build the test suites @<:@default: if Check is found@:>@])],
    [], [with_check=auto])
AS_IF([test "$with_egl" = no && test "$with_check" = auto], [with_check=no])
AS_IF([test "$with_check" != no && test $web = no], [
    PKG_CHECK_MODULES([CHECK], [check >= 0.13], [with_check=yes],
        [AS_IF([test "$with_check" = yes], [AC_MSG_ERROR([Check was not found])])])
])
AM_CONDITIONAL([HAVE_CHECK], [test "$with_check" = yes])

AC_ARG_WITH([sdl2],
    [AS_HELP_STRING([--with-sdl2], [build the SDL2 example @<:@default: if SDL2 is found@:>@])],
    [], [with_sdl2=auto])
AS_IF([test "$with_sdl2" != no && test "$with_egl" != no], [
    PKG_CHECK_MODULES([SDL], [sdl2 >= 2.0.10], [with_sdl2=yes],
        [AS_IF([test "$with_sdl2" = yes], [AC_MSG_ERROR([SDL2 was not found])])])
])
AM_CONDITIONAL([HAVE_SDL], [test "$with_sdl2" = yes])

AC_ARG_WITH([sdl3], [AS_HELP_STRING([--with-sdl3], [build the SDL3 example])])
AS_IF([test "$with_sdl3" = yes], [PKG_CHECK_MODULES([SDL3], [sdl3 >= 3.2])])
AM_CONDITIONAL([HAVE_SDL3], [test "$with_sdl3" = yes])

AC_ARG_WITH([imgui], [AS_HELP_STRING([--with-imgui], [build the GLFW and Dear ImGui example])])
AS_IF([test "$with_imgui" = yes], [PKG_CHECK_MODULES([IMGUI], [imgui glfw3 gl])])
AM_CONDITIONAL([HAVE_IMGUI], [test "$with_imgui" = yes])

# The first python3 on the PATH is often a virtual environment's, without the system's modules.
AC_ARG_VAR([PYTHON], [Python 3.10 or later with PyPNG and Pillow, for the tests])
AC_CACHE_CHECK([for Python 3.10 with PyPNG and Pillow], [ac_cv_path_PYTHON], [
    AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
        ["$ac_path_PYTHON" -c 'import sys, png, PIL; sys.exit(sys.version_info < (3, 10))' \
            2>&AS_MESSAGE_LOG_FD && ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
        [ac_cv_path_PYTHON=no])])
PYTHON=$ac_cv_path_PYTHON
AM_CONDITIONAL([HAVE_PYTHON], [test "$PYTHON" != no])

AC_CONFIG_FILES([Makefile
    sepglow.pc:build-aux/sepglow.pc.in
    sepglow-headless.pc:build-aux/sepglow-headless.pc.in])
AC_OUTPUT
