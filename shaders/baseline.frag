// The baseline: the classic glow and stroke, computed from the sprite at every pixel of every
// frame.
uniform vec4 u_grid[5]; // the ten offsets, two in each, along the texture's axes
// The foreground, the flash, the glow and the stroke, premultiplied. Then the glow's strength for
// light and for cover, 1 if the sprite hides what is under it, and 1 to snap grid taps to texel
// centres.
uniform vec4 u_colors[5];
// Never set, so it only makes one step seem to need the result of another. Compilers would else
// fetch every tap before using any, for which vc4 and Adreno 320 have too few registers.
uniform vec4 u_zero;

float alpha(vec2 uv)
{
    return texture2D(u_source0, uv).CHANNELS.a;
}

// For a tap `offset` texels from `uv`. xy: where to sample; zw: how much of it lies in the frame.
vec4 locate(vec2 uv, vec4 edge, vec2 offset)
{
    vec2 held = min(max(offset, 0.5 - edge.xy), edge.zw - 0.5);
    return vec4(uv + held * u_texel.xy, max(1.0 - abs(held - offset), 0.0));
}

float after(float result)
{
    return result * u_zero.x;
}

float glow_field(float ring)
{
    // Rows and columns are located once each, not once for each of the hundred taps.
    vec4 line[10];
    for (int i = 0; i < 5; i++) {
        vec4 at = v_edge.xyxy + u_grid[i];
        vec4 offset = u_grid[i] + (0.5 - fract(at)) * u_colors[4].w + after(ring);
        line[2 * i] = locate(v_uv, v_edge, offset.xy);
        line[2 * i + 1] = locate(v_uv, v_edge, offset.zw);
    }
    float n = 0.0;
    for (int y = 0; y < 10; y++) {
        float v = line[y].y + after(n), least = 0.3 / max(line[y].w, 0.25);
        for (int x = 0; x < 10; x++)
            n += step(least, alpha(vec2(line[x].x, v)) * line[x].z);
    }
    return n / 100.0;
}

float ring_tap(vec2 uv, vec4 edge, vec2 offset)
{
    vec4 at = locate(uv, edge, offset);
    return alpha(at.xy) * (at.z * at.w);
}

// Four taps, a quarter of a turn apart.
float quartet(vec2 uv, vec4 edge, vec2 offset)
{
    vec2 turned = vec2(-offset.y, offset.x);
    return max(max(ring_tap(uv, edge, offset), ring_tap(uv, edge, -offset)),
               max(ring_tap(uv, edge, turned), ring_tap(uv, edge, -turned)));
}

float stroke_field(float centre)
{
    // A pixel that all but lies on a texel does. The slack covers a blocky sprite's TIE_BREAK.
    vec4 edge = floor(v_edge) + 0.5;
    vec2 off = abs(edge.xy - v_edge.xy);
    bool aligned = HIGHP == 1 && max(off.x, off.y) < 1.5 / 128.0;
    vec2 uv = aligned ? ring_centre(v_uv) : v_uv;
    edge = aligned ? edge : v_edge;
    centre = aligned ? floor(centre * 255.0 + 0.5) / 255.0 : centre;
    float most = max(centre, quartet(uv, edge, vec2(u_ring.x, 0.0)));
    most = max(most, max(quartet(uv, edge, u_ring.yz), quartet(uv, edge, u_ring.zy)));
    return step(u_ring.w, most);
}

void main()
{
#if NEAREST
    // The texture may be filtered, for the ring's sake, so sample the texel's very centre.
    vec2 snap = 0.5 - fract(v_edge.xy);
    vec2 inside = step(0.0, min(v_edge.xy + snap, v_edge.zw - snap));
    vec4 source = texel(v_uv + snap * u_texel.xy) * (inside.x * inside.y);
#else
    vec4 source = sprite();
#endif
    vec4 result = source * u_colors[0];
    result.rgb += u_colors[1].rgb * result.a;
    float open = 1.0 - source.a * u_colors[4].z;
    if (open > 1.0 / 1024.0) { // the early way out, where the sprite is opaque
        vec4 under = vec4(0.0);
        float ring = 0.0;
#if STROKE
        ring = stroke_field(source.a);
#endif
#if GLOW && !DEPTH_ONLY
        under = u_colors[2] * v_intensity * min(glow_field(ring) * u_colors[4].xy, 1.0).xxxy;
#endif
        vec4 stroke = u_colors[3] * ring;
        under = stroke + under * (1.0 - stroke.a);
        result += under * open;
    }
    COLOR = finished(result * v_tint);
}
