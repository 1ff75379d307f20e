#include "gpu/pack/sprite.h"

struct sprite_key key_for_sprite(const sepglow_sprite *sprite, bool highp, bool aligned)
{
    bool colored =
        sprite->channels == SEPGLOW_CHANNELS_RGBA || sprite->channels == SEPGLOW_CHANNELS_BGRA;
    bool straight = colored && !sprite->premultiplied;
    bool nearest = sprite->filter == SEPGLOW_FILTER_NEAREST;
    enum sampling sampling = nearest    ? SAMPLE_NEAREST
                             : !highp   ? SAMPLE_VARYING_TAPS
                             : straight ? SAMPLE_FOUR_TAPS
                                        : SAMPLE_CLAMPED;
    struct sprite_key key = {(uint8_t)sampling, (uint8_t)sprite->channels, straight, nearest,
                             sprite->solid_edges && !nearest};
    return aligned ? aligned_key(key) : key;
}

struct binding sprite_binding(const sepglow_sprite *sprite, enum filter filter)
{
    return (struct binding){
        sprite->texture, {sprite->texture_width, sprite->texture_height}, filter, true};
}

enum filter filter_for_key(struct sprite_key key)
{
    return key.sampling == SAMPLE_CLAMPED ? FILTER_LINEAR : FILTER_NEAREST;
}

/* size - slope */
static struct slope mirrored(struct slope slope, float size)
{
    return (struct slope){size - slope.at, -slope.right, -slope.down};
}

struct stored stored_point(const sepglow_sprite *sprite, struct mapping to_texels)
{
    float width = (float)sprite->width, height = (float)sprite->height;
    struct slope x = mapped_x(to_texels), y = mapped_y(to_texels);
    struct stored at = {x, y, {width, height}};
    if (sprite->rotation == SEPGLOW_ROTATION_CW)
        at = (struct stored){mirrored(y, height), x, {height, width}};
    else if (sprite->rotation == SEPGLOW_ROTATION_CCW)
        at = (struct stored){y, mirrored(x, width), {height, width}};
    if (sprite->bottom_up)
        at.y = mirrored(at.y, at.size.y);
    return at;
}

void put_uv(struct lanes *lanes, int lane, const sepglow_sprite *sprite, struct stored at)
{
    put_pair(lanes, lane, rescaled(at.x, (float)sprite->x, 1 / (float)sprite->texture_width),
             rescaled(at.y, (float)sprite->y, 1 / (float)sprite->texture_height));
}

void put_sprite(struct lanes *lanes, const sepglow_sprite *sprite, struct mapping to_texels)
{
    struct stored at = stored_point(sprite, to_texels);
    put_uv(lanes, lane_of(lanes, INPUT_UV), sprite, at);
    if (has_input(lanes->layout, INPUT_FRAME)) {
        put_pair(lanes, lane_of(lanes, INPUT_FRAME), across(at.x, 0, at.size.x),
                 across(at.y, 0, at.size.y));
        return;
    }
    int edge = lane_of(lanes, INPUT_EDGE);
    put_pair(lanes, edge, at.x, at.y);
    put_pair(lanes, edge + 2, mirrored(at.x, at.size.x), mirrored(at.y, at.size.y));
}
