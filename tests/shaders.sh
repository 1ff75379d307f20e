#!/bin/sh
# Every shader variant is strict GLSL ES 1.00, within the limits of its Appendix A.
# shellcheck source=tests/common.sh
. "$(dirname "$0")/common.sh"
need glslangValidator

"$builddir/tests/shader_variants"
cp "$srcdir/shaders/bench/plain.vert" .
for name in plain naive; do
    cat "$srcdir/shaders/bench/start.glsl" "$srcdir/shaders/bench/$name.frag" >$name.frag
done
glslangValidator -c | sed -E 's/^(nonInductiveForLoops|whileLoops|doWhileLoops|general[A-Za-z]*) 1/\1 0/' >es2.conf
[ "$(grep -cE '^(nonInductive|while|doWhile|general).* 0' es2.conf)" = 9 ] || fail "glslang's limits have changed"

# The lint must be able to fail.
printf '#version 100\nuniform int n;\nvoid main() { for (int i = 0; i < n; i++) {} }\n' >bad.frag
! glslangValidator es2.conf bad.frag >/dev/null || fail "the lint accepts a loop bound from a uniform"
rm bad.frag

for shader in "$srcdir"/shaders/*.*; do
    longest=$(awk 'length > length(line) { line = $0 } END { print line }' "$shader")
    grep -rqF -e "$longest" . || fail "no variant has $shader"
done
printf '%s\n' ./*.vert ./*.frag | xargs -n 200 glslangValidator es2.conf >lint.txt ||
    fail "$(grep -B1 ERROR lint.txt | head -n 20)"
