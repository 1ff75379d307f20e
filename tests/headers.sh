#!/bin/sh
# Each public header stands alone in C and C++, and the libraries export just what they declare.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"

check() {
    header=$1 library=$builddir/.libs/$2.so map=$srcdir/$3
    echo "#include <sepglow/$header>" >use.c
    $CC -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$srcdir/include" -c use.c
    if command -v "${CXX%% *}" >/dev/null; then
        $CXX -x c++ -Wall -Wextra -Wpedantic -Werror -I"$srcdir/include" -c use.c
    fi

    grep '^SEPGLOW_API' "$srcdir/include/sepglow/$header" | grep -o 'sepglow_[a-z_]*(' | tr -d '(' | sort >declared
    grep -o 'sepglow_[a-z_]*' "$map" | sort | diff declared - || fail "$map differs from $header"
    [ -f "$library" ] || return 0
    nm -D --defined-only "$library" | sed -n 's/.* [TDBR] \([^@]*\)@@SEPGLOW.*/\1/p' | sort | diff declared - ||
        fail "$library exports other symbols than $header declares"
    ! nm -D --undefined-only "$library" | grep -E ' (abort|exit|printf|fprintf|puts|stdout|stderr|__assert_fail)(@|$)' ||
        fail "$library may print, exit or abort"
}

check sepglow.h libsepglow src/sepglow.map
check headless.h libsepglow-headless src/headless/headless.map
[ "$(sed -n 's/^#define SEPGLOW_VERSION_[A-Z]* //p' "$srcdir/include/sepglow/sepglow.h" | paste -sd.)" = "$VERSION" ] ||
    fail "sepglow.h and configure.ac give different versions"
