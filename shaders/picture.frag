// Writes a kept mask's picture of its sprite.
void main()
{
#if LINEAR
    COLOR = settled(kept_from_light(sprite()), 1.0 / 16.0);
#else
    COLOR = settled(sprite(), 1.0 / 16.0);
#endif
}
