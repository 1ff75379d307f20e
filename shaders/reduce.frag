// Shrinks the image with four bilinear taps: a 4 x 4 box at an offset of 1, and the
// [1 3 3 1] tent at 0.75. With no TAPS, one sample makes a 2 x 2 box.

uniform vec4 u_map; // x: the offset; y, z: scale and bias of the result

void main()
{
#if TAPS
    vec2 o = vec2(u_map.x, -u_map.x);
    vec4 mean = 0.25 * (tap(o.xx) + tap(o.xy) + tap(o.yx) + tap(o.yy));
#else
    vec4 mean = tap(vec2(0.0));
#endif
#if LAST
    COLOR = sqrt(max(mean * u_map.y + u_map.z, 0.0)); // as blur.frag wants it
#else
    COLOR = mean;
#endif
}
