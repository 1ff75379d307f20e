# shellcheck shell=sh
# Shared by the scripts that check or measure the project. They start in the top folder.
set -eu
cd "$(dirname "$0")/.."
top=$(pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

step() {
    printf '\n==== %s\n' "$*"
}

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Installs what building needs, and the given Debian packages.
install_tools() {
    "$top/build-aux/install-packages" gcc libc6-dev make autoconf automake libtool pkg-config \
        libpng-dev libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri \
        libjson-c-dev libxml2-dev libwebp-dev "$@"
    [ -x "$top/configure" ] || (cd "$top" && autoreconf --install)
}

# Usage: build_in FOLDER [CONFIGURE-ARGUMENT]...
build_in() {
    mkdir -p "$1"
    (cd "$1" && shift && "$top/configure" --quiet "$@" && make --silent -j"$jobs")
}

# Sets $work to a new folder that goes away at the end.
make_work_folder() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
}

# Runs a command, and shows what it prints only if it fails.
quietly() {
    printed=$("$@" 2>&1) || die "$* failed:
$(printf '%s\n' "$printed" | tail -n 60)"
}

# Prints the functions of public headers, sorted.
api_of() {
    (cd "$top/include/sepglow" && cat "$@") | tr '\n' ' ' | grep -oE 'SEPGLOW_API [^;(#]*sepglow_\w+\(' |
        sed -E 's/.*(sepglow_\w+)\(/\1/' | sort
}

# Warnings, for the builds that do not get them from configure.
# shellcheck disable=SC2034
strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Werror'

# Exports the flags of SDL3. Debian 12 lacks it, so there it comes from conda-forge.
find_sdl3() {
    sdl3=sdl3
    if ! pkg-config --exists sdl3; then
        sdl3=$top/build-sdl3/lib/pkgconfig/sdl3.pc
        (
            flock 9
            [ ! -f "$sdl3" ] || exit 0
            command -v micromamba >/dev/null || die "install SDL3, or micromamba to fetch it with"
            rm -rf "$top/build-sdl3"
            quietly micromamba create --yes --prefix "$top/build-sdl3" --channel conda-forge sdl3
        ) 9<"$top/build-aux/common.sh"
    fi
    # Only these two, since that folder also has other builds of libraries that we link.
    SDL3_CFLAGS=$(pkg-config --cflags "$sdl3") SDL3_LIBS=$(pkg-config --libs "$sdl3")
    export SDL3_CFLAGS SDL3_LIBS
}
