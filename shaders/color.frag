// The sprite's premultiplied colour, enlarged or about to be blurred.
void main()
{
    // Whole scales give values exactly between two 8-bit steps. This decides those, so that a
    // mask does not depend on its place in a batch.
    vec4 color = sprite() * (1.0 - 1.0 / 2048.0);
#if ROOTS
    color = sqrt(color); // as blur.frag wants it
#endif
    COLOR = color;
}
