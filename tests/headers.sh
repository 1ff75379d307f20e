#!/bin/sh
# Each public header stands alone in C and C++, and the libraries export just what they declare.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"

compile() {
    echo "#include <sepglow/$1>" >use.c
    $CC -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$srcdir/include" -c use.c
    if command -v "${CXX%% *}" >/dev/null; then
        $CXX -x c++ -Wall -Wextra -Wpedantic -Werror -I"$srcdir/include" -c use.c
    fi
}

# The shortcuts, whose names end in _of, are inline.
check() {
    header=$1 library=$builddir/.libs/$2.so archive=$builddir/.libs/$2.a map=$srcdir/$3
    compile "$header"
    grep -o 'sepglow_[a-z0-9_]*' "$map" | sort >declared
    $CC -E -I"$srcdir/include" use.c | grep -o 'sepglow_[a-z0-9_]*(' | tr -d '(' |
        grep -v '_of$' | grep -vxFf checked | sort -u | diff declared - || fail "$map differs from $header"
    cat declared >>checked
    grep -o '^SEPGLOW_[A-Z0-9_.]*' "$map" | while read -r node; do
        grep -qF ")$node " "$srcdir/build-aux/debian/$2"0.symbols ||
            fail "build-aux/debian/${2}0.symbols lacks $node"
    done

    # Names that start with an underscore are the compiler's, such as those of the sanitizers.
    [ ! -f "$archive" ] || nm -g --defined-only "$archive" | sed -n 's/^[0-9a-f]* . \([^_]\)/\1/p' |
        sort | diff declared - || fail "$archive defines other globals than $header declares"
    [ -f "$library" ] || return 0
    nm -D --defined-only "$library" | sed -n 's/.* [TDBR] \([^@]*\)@@SEPGLOW.*/\1/p' | sort | diff declared - ||
        fail "$library exports other symbols than $header declares"
    ! nm -D --undefined-only "$library" | grep -E ' (abort|exit|printf|fprintf|puts|stdout|stderr|__assert_fail)(@|$)' ||
        fail "$library may print, exit or abort"
}

: >checked # each header also declares what those before it do
compile sepglow.h
check style.h libsepglow src/sepglow.map
check headless.h libsepglow-headless src/headless/headless.map
[ "$(sed -n 's/^#define SEPGLOW_VERSION_[A-Z]* //p' "$srcdir/include/sepglow/sepglow.h" | paste -sd.)" = "$VERSION" ] ||
    fail "sepglow.h and configure.ac give different versions"
