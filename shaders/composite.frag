// RESULT = (SPRITE over STROKE over GLOW) * tint, premultiplied. See doc/effects.md.
// The names in capitals are the layers in use, written by src/program/composite.c.
#if UNTINTED
const vec4 v_foreground = vec4(1.0);
#endif

void main()
{
    vec4 source = sprite();
    READ_IMAGES

    // The foreground's alpha is the tint's. Its red is -1 for a knockout and -2 to hide.
    float opacity = v_foreground.a;
    float shown = step(-0.5, v_foreground.r);
    float hides = step(-1.5, v_foreground.r);

    // SPRITE: times the foreground, then painted by each layer, then by the flash.
    vec4 result = source * vec4(max(v_foreground.r, 0.0), v_foreground.gb, opacity * shown);
    PAINTED_LAYERS
#ifdef v_flash
    result.rgb += v_flash * result.a; // the colours above have made room for it
#endif

    // Over the other layers.
    float open = opacity * (1.0 - source.a * hides);
    UNDER_LAYERS

#ifdef v_tint
    result *= v_tint; // otherwise it is in every colour already
#endif
    COLOR = finished(result);
}
