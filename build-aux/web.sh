# shellcheck shell=sh
# Shared by check-web and bench-web: builds the playground in build-web/web, and the node tools.
# shellcheck source=build-aux/common.sh
. "$(dirname "$0")/common.sh"
install_tools chromium

# shellcheck disable=SC2120 # further packages are optional
npm_install() {
    npm install --prefix tests/web --no-save --no-package-lock --no-audit --no-fund --loglevel error "$@"
}

build-aux/pack-playground build-web/web >/dev/null
