# shellcheck shell=sh
# Shared by check-web and bench-web: builds the playground in build-web/web, and the node tools.
# shellcheck source=build-aux/common.sh
. "$(dirname "$0")/common.sh"
install_tools emscripten chromium
command -v npm >/dev/null || install_tools npm

# shellcheck disable=SC2120 # further packages are optional
npm_install() {
    npm install --prefix tests/web --no-save --no-package-lock --no-audit --no-fund --loglevel error "$@"
}

# Debian's emscripten needs Debian's node modules, which another node on the PATH would not find.
export NODE_PATH=/usr/share/nodejs
mkdir -p build-web
(cd build-web && emconfigure ../configure --quiet --host=wasm32-unknown-emscripten --disable-headless \
    --disable-shared CFLAGS='-O2 -Werror') >build-web/configure.log 2>&1 ||
    die "$(cat build-web/configure.log)"
make -C build-web --silent -j"$jobs"
build-aux/pack-npm build-web/web/sepglow >/dev/null
