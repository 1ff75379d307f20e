#!/bin/sh
# `make installcheck`: clients of the installed files, built by pkg-config or CMake alone.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"
export PKG_CONFIG_PATH="${pkgconfigdir:?}${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
export LD_LIBRARY_PATH="${libdir:?}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
examples=$srcdir/doc/examples sprite=$srcdir/doc/images/rocket.png

cat >core.c <<END
#include <sepglow/sepglow.h>
#include <string.h>
int main(void) { return strcmp(sepglow_version(), "$VERSION") || sepglow_breathe(1, 2, 0, 0, 1) != 1; }
END
flags=$(pkg-config --cflags --libs sepglow)
# shellcheck disable=SC2086 # lists of flags
{
    $CC core.c -o c $flags
    ./c
    $CXX -x c++ core.c -o c++ $flags
    ./c++
}

# Usage: cmake_build SOURCE-FOLDER FOLDER [ARGUMENT]...
cmake_build() {
    from=$1 to=$2
    shift 2
    { cmake -S "$from" -B "$to" -Dsepglow_DIR="$libdir/cmake/sepglow" "$@" &&
        MAKEFLAGS='' cmake --build "$to"; } >cmake.log 2>&1
}

if command -v cmake >/dev/null; then
    game=$srcdir/tests/builds/game
    for wanted in 1 1.0 "$VERSION;EXACT"; do
        cmake_build "$game" game -DWANTED="$wanted" || fail "$(cat cmake.log)"
    done
    [ "$(LD_LIBRARY_PATH='' game/game)" = "$VERSION" ] || fail "the CMake client does not run"
    for wanted in 0.9 1.999 2 '1;COMPONENTS;absent'; do
        ! cmake_build "$game" game -DWANTED="$wanted" || fail "find_package accepts $wanted"
    done
fi
[ "${headless:?}" = yes ] || exit 0

# Each client must draw what the installed command does.
sepglow=${bindir:?}/sepglow
"$sepglow" info >/dev/null || { echo "no usable EGL, so nothing is rendered" && exit 0; }
"$sepglow" render "$sprite" -o wanted.png --no-bleed --glow 24 --glow-color ffcc00 --stroke 2
agrees() {
    rm -f got.png
    "$@" "$sprite" got.png
    cmp wanted.png got.png || fail "$* draws another picture"
    echo "ok: $*"
}

# shellcheck disable=SC2046
$CC "$examples/minimal.c" -o shared $(pkg-config --cflags --libs sepglow-headless)
agrees ./shared
if [ -f "$libdir/libsepglow.a" ]; then
    # EGL comes only as a shared library, so just ours are linked statically.
    # shellcheck disable=SC2046
    $CC "$examples/minimal.c" -o static $(pkg-config --static --cflags --libs sepglow-headless |
        sed -E 's/-l(sepglow[a-z-]*)/-l:lib\1.a/g')
    agrees env LD_LIBRARY_PATH= ./static
fi
if command -v cmake >/dev/null; then
    cmake_build "$examples" cmake || fail "$(cat cmake.log)"
    agrees cmake/minimal
    if [ -f "$libdir/libsepglow.a" ]; then
        echo 'set(CMAKE_FIND_LIBRARY_SUFFIXES .a)' >static.cmake
        cmake_build "$examples" cmake-static -DCMAKE_PROJECT_INCLUDE="$work/static.cmake" ||
            fail "$(cat cmake.log)"
        ! readelf -d cmake-static/minimal | grep 'NEEDED.*sepglow' || fail "it is not static"
        agrees cmake-static/minimal
    fi
fi
if command -v python3 >/dev/null && [ -f "$libdir/libsepglow.so.0" ]; then
    "$sepglow" render "$sprite" -o wanted.png --no-bleed --glow 16
    agrees python3 "$examples/client.py"
fi
