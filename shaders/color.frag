// The sprite's premultiplied colour, enlarged or about to be blurred.
void main()
{
#if ROOTS
    COLOR = sqrt(sprite()); // as blur.frag wants it
#else
    COLOR = settled(sprite(), 1.0 / 16.0);
#endif
}
