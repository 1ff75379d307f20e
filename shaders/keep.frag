// Writes one image of a kept mask: the sprite, or some of its baked fields.
void main()
{
    vec4 source = sprite();
    vec4 kept = vec4(0.0);
    PACK_LAYERS
    COLOR = kept * (1.0 - 1.0 / 2048.0); // see color.frag
}
