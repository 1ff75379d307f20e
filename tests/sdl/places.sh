#!/bin/sh
# The manual's SDL snippet is the example's, and that draws where SDL does.
set -eu
top=$(dirname "$0")/../..

snippet() {
    sed -n '/^static void follow_sdl/,/^}/p' "$top/$1"
}
[ -n "$(snippet doc/engines.md)" ]
[ "$(snippet doc/engines.md)" = "$(snippet doc/examples/sdl_window.c)" ]

command -v xvfb-run >/dev/null || exit 77
# The D-Bus and X libraries under SDL keep memory to the end.
export SDL_VIDEODRIVER=x11 ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0"
for renderer in opengl opengles2; do
    xvfb-run -a -s '-screen 0 640x480x24' tests/sdl/sdl_places $renderer
done
