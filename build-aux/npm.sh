# shellcheck shell=sh
# Shared by the scripts that build, check and time the npm package: installs their tools.
# shellcheck source=build-aux/common.sh
. "$(dirname "$0")/common.sh"
build-aux/install-packages emscripten xz-utils
command -v npm >/dev/null || build-aux/install-packages npm

# Debian's emscripten needs Debian's node modules, which another node on the PATH would not find.
export NODE_PATH=/usr/share/nodejs
# shellcheck disable=SC2034
bin=$top/tests/npm/node_modules/.bin
(
    flock 9 # CI's steps run side by side
    npm ls --prefix tests/npm >/dev/null 2>&1 ||
        quietly npm install --prefix tests/npm --no-package-lock --no-audit --no-fund --ignore-scripts
) 9<build-aux/npm.sh
