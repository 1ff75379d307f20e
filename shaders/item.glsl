// What composite.vert hands to composite.frag. A GPU may have only eight varyings.

#if !ALIGNED
varying vec4 v_edge; // texels from the frame's low edges (xy) and to its high edges (zw)
#endif
#if UNTOUCHED
varying vec4 v_upper, v_lower; // the four taps of the sprite
#else
// xy: in the sprite's texture; zw: the size of a texel there, or if ALIGNED the place in the
// frame, from -1 to 1
varying vec4 v_uv;
#endif

// Where the varyings suffice, the paint is tinted once a vertex and not once a pixel.
#if UNTOUCHED || INSIDE || INNER
#define TINTED_PAINT 0
varying vec4 v_tint;
#else
#define TINTED_PAINT 1
varying vec4 v_foreground;
#if GLOW
varying vec4 v_glow_color;
#endif
#if STROKE
varying vec4 v_stroke_color;
#endif
#endif

#if GLOW || STROKE || INSIDE
// y, z: the heights in the glow's and the stroke's fields. With TINTED_PAINT, x and w are the
// glow's strengths; without, the intensity and the shift of the inside stroke's field.
varying vec4 v_misc;
#endif

// Places in the fields: see field.glsl.
#if GLOW && !SINGLE_PASS
varying vec4 v_glow;
#endif
#if (STROKE || INSIDE) && !SINGLE_PASS
varying vec4 v_stroke;
#endif
#if INNER
varying vec4 v_inner;
#endif
