#!/bin/sh
# A static program that draws only on the CPU carries none of the GL code.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"

# The static library holds one object. Where it is not built, the shared library's stands in.
archive=$builddir/.libs/libsepglow.a
[ -f "$archive" ] || archive=$builddir/src/.libs/libsepglow_la-sepglow.o
! nm "$archive" | grep -qE '__(asan|ubsan|tsan|gcov)' || skip "instrumented code is all kept"

cat >cpu.c <<'END'
#include <sepglow/style.h>
#include <string.h>

int main(void)
{
    uint8_t red[4] = {255, 0, 0, 255}, beside[4] = {0};
    const char *text = "stroke 1\nstroke-color blue";
    sepglow_style *style, *copy;
    sepglow_rect bounds;
    sepglow_pixels sprite, result;
    sepglow_pixels_init(&sprite, sizeof sprite);
    sprite.width = sprite.height = 1;
    result = sprite;
    sprite.data = red;
    result.data = beside;
#ifdef WITH_GL
    sepglow_create(NULL, NULL, NULL);
    sepglow_bake_style(NULL, NULL, NULL, NULL, 0, NULL);
#endif
    return sepglow_style_parse(text, strlen(text), &style, NULL) ||
           sepglow_style_copy(style, 2, &copy, NULL) ||
           sepglow_style_bounds(copy, 1, 1, &bounds, NULL) || bounds.x != -3 ||
           sepglow_style_render(copy, &sprite, -2, 0, &result, NULL) ||
           memcmp(beside, "\0\0\377\377", 4) != 0;
}
END

echo 'int main(void) { return 0; }' >empty.c
$CC empty.c -Wl,--gc-sections -o empty 2>/dev/null || skip "the linker drops no sections"

link() {
    $CC -I"$srcdir/include" cpu.c "$archive" -lm -Wl,--gc-sections "$@"
}

link -o cpu
link -o both -DWITH_GL
./cpu || fail "the program drew the wrong pixel"

# Prints the functions of src/gpu that a program holds. A compiler may add a suffix to a name.
gl_functions() {
    nm "$1" | sed -n 's/^[0-9a-f]* [tT] \([a-z0-9_]*\).*/\1/p' | grep -xFf gl_names || true
}

find "$srcdir/src/gpu" -name '*.c' -exec sed -n 's/^[a-z][^(=]*[ *]\([a-z0-9_]*\)(.*/\1/p' {} + >gl_names
if [ "$(gl_functions both | wc -l)" -lt 20 ] || ! grep -q texture2D both; then
    fail "the GL code is not found even in a program that uses it"
fi
[ -z "$(gl_functions cpu)" ] || fail "a program that draws on the CPU holds $(gl_functions cpu)"
! grep -q texture2D cpu || fail "a program that draws on the CPU holds shaders"
