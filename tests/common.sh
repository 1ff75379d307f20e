# shellcheck shell=sh
# Shared by the script tests. `make check` sets srcdir and builddir. Each test gets a new folder.
set -eu
: "${srcdir:?run this through make check}" "${builddir:?}"
sepglow=$builddir/sepglow
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "not ok: $*"
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

need() {
    for program in "$@"; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

need_gl() {
    "$sepglow" info >info.txt 2>&1 && return
    grep -q 'no usable EGL' info.txt || fail "sepglow info: $(cat info.txt)"
    skip "no usable EGL"
}
