#!/bin/sh
# Runs the suites' "portable" cases on the other GLs that Mesa can pose as.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"
need_gl
grep -q 'llvmpipe' info.txt || skip "the driver is not Mesa's llvmpipe"

suites='effects cases textures batches host quirks calls groups items kept'
suites="$suites live sources ramps shadows"
on() {
    echo "== $*"
    for suite in $suites; do
        env CK_RUN_CASE=portable "$@" "$builddir/tests/$suite" || fail "$suite with $*"
    done
}

on MESA_GLES_VERSION_OVERRIDE=2.0 SEPGLOW_TEST_VERSION='ES 2.0'
on MESA_GL_VERSION_OVERRIDE=2.1 SEPGLOW_TEST_GL=compat SEPGLOW_TEST_VERSION=2.1
on MESA_GL_VERSION_OVERRIDE=3.3 SEPGLOW_TEST_GL=core SEPGLOW_TEST_VERSION='3.3 (Core'
on GALLIUM_DRIVER=softpipe LIBGL_ALWAYS_SOFTWARE=1

# These differ from the above in their state and their shading language.
suites='host quirks'
on MESA_GL_VERSION_OVERRIDE=3.0FC SEPGLOW_TEST_GL=forward SEPGLOW_TEST_VERSION=3.0
on MESA_GL_VERSION_OVERRIDE=3.1 SEPGLOW_TEST_GL=forward SEPGLOW_TEST_VERSION=3.1
on MESA_GLES_VERSION_OVERRIDE=3.1 SEPGLOW_TEST_VERSION='ES 3.1'
on SEPGLOW_TEST_GL=compat
