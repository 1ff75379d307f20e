// From an item's record to one corner of its quad. src/gpu/draw/record.c writes the record.
//
// A Mali-400 has too few registers to carry this much across a branch. So wherever there is a
// choice, both sides are worked out first, and ?: only picks one.

// What the record holds as pairs of 12-bit numbers.
struct Item {
    vec4 glow, stroke, foreground; // premultiplied and tinted
    float additive, mode, turned;
    float margin; // around the source; or if it is kept, 1 for an item on the pixel grid
    bool kept;
    float glow_reach, reach; // past the frame, in texels
};

Item unpack_item()
{
    vec4 glow = floor(a_colors / 4096.0), foreground = floor(a_settings / 4096.0);
    vec4 settings = a_settings - foreground * 4096.0;
    float flags = settings.y;
    float mode = take_digit(flags, 4.0), turned = take_digit(flags, 8.0);
    bool kept = take_digit(flags, 2.0) > 0.5;
    return Item(glow / FULL_COLOR, (a_colors - glow * 4096.0) / FULL_COLOR, foreground / FULL_COLOR,
                settings.x / FULL_COLOR, mode, turned, flags, kept, settings.z, settings.w);
}

void pass_colors(Item item)
{
#ifdef v_tint
    v_tint = item.foreground;
    v_intensity = item.glow.a;
#endif
#if !TINT_LAST
#ifdef v_foreground
    v_foreground = item.foreground;
    if (item.mode > 0.5 && item.mode < 2.5)
        v_foreground.rgb = vec3(item.mode - 3.0, 0.0, 0.0); // see composite.frag
#endif
#if GLOW
    v_glow_color = item.glow;
    v_strengths = a_strength * vec2(1.0, 1.0 - item.additive);
#endif
#if STROKE
    v_stroke_color = item.stroke;
#endif
#endif
}

#if LIVE && !RICH
// Here a live stroke has no gap or softness, so each of its edges is linear in its field. Returns
// how far it shows, in pixels of the mask.
float pass_live_stroke(float pixel)
{
    vec3 lengths = vec3(0.0, 0.0, a_width < 0.0 ? -a_width * pixel : a_width);
    float margin = min(3.0 * a_resolution, 12.0); // as in sketch_stroke() of src/gpu/effect/lower.c
    float total = a_range.x + a_range.y;
    Ribbon ribbon = fit_ribbon(lengths, a_range.x, margin, total, pixel);
    v_stroke_edge = vec2(total, ribbon.width - a_range.x) / ribbon.fade + vec2(0.0, 0.5);
#if HOLLOW
    v_hollow = vec2(-total, a_range.x) / a_resolution + vec2(0.0, 2.0);
#endif
#if INSIDE
    Ribbon inside = fit_ribbon(lengths, a_range.y, margin, total, pixel);
    v_inside_edge = vec2(-total, inside.width + a_range.x) / inside.fade + vec2(0.0, 0.5);
#endif
    return ribbon.width + ribbon.fade / 2.0;
}
#endif

// Boxes are x0, y0, x1, y1.
vec4 grown(vec4 box, float margin)
{
    return box + vec4(-margin, -margin, margin, margin);
}

vec4 joined(vec4 a, vec4 b)
{
    return vec4(min(a.xy, b.xy), max(a.zw, b.zw));
}

vec4 overlap(vec4 a, vec4 b)
{
    return vec4(max(a.xy, b.xy), min(a.zw, b.zw));
}

#if KEPT
vec4 image_box(float pitch)
{
    return (grown(vec4(0.0, 0.0, a_images.xy), pitch) - a_images.z) / a_resolution;
}

// Where the box's content shows in a level of this pitch: out to its texels, and half of one more.
vec4 spread(vec4 box, float pitch)
{
    vec4 texels = (box * a_resolution + a_images.z) / pitch;
    vec4 whole = vec4(floor(texels.xy), ceil(texels.zw));
    return (grown(whole, 0.5) * pitch - a_images.z) / a_resolution;
}

// From -1 to 1 across the box.
vec2 across(vec4 box, vec2 at)
{
    return (2.0 * at - box.xy - box.zw) / (box.zw - box.xy);
}

// `level` is the result of choose_levels(). Points are in texels.
void place_in_images(Images images, vec2 level, vec2 at, vec2 glow_at)
{
    Level larger = find_level(images, level.x);
    Level smaller = find_level(images, min(level.x + 1.0, images.levels - 1.0));
    vec2 pixel = at * a_resolution + a_images.z;
    v_image0 = place_in_image(0, pixel);
#ifdef v_image1
    v_image1 = place_in_image(1, pixel);
#endif
#ifdef v_image2
    v_image2 = place_in_image(2, pixel);
#endif
#ifdef v_image3
    v_image3 = place_in_image(3, pixel);
#endif
#ifdef v_image4
    v_image4 = place_in_image(4, pixel);
#endif
#ifdef v_image5
    v_image5 = place_in_image(5, pixel);
#endif
#ifdef v_box
    v_box = across(image_box(pitch_of(level.x)), at);
#endif
#if KEPT_SOLID
    v_solid_box = across(grown(vec4(0.0, 0.0, a_frame_box.zw), 1.0 / 64.0), at); // as in texel.glsl
#endif
#ifdef v_glow_box
    pixel = glow_at * a_resolution + a_images.z;
    v_glow_box = across(image_box(pitch_of(level.x)), glow_at);
    v_glow_place = place_in_image(GLOW_IMAGE, pixel);
#if HUE
    v_hue_place = place_in_image(HUE_IMAGE, pixel);
#endif
#endif
#if LEVELS == 2
    v_level_mix = level.y;
#endif
#ifdef v_shrunk
    v_shrunk = level.x > 0.5 ? 1.0 : level.y;
#endif
}

// Smaller levels blur the glow and the sprite's edge apart. Beside a straight edge, that would
// multiply the light that shows by `gain`. The factor is fitted to cancel it.
float glow_leak(vec2 level, float reach, vec2 offset)
{
    float variance = (exp2(2.0 * level.x) * (1.0 + 3.0 * level.y) - 1.0) / 4.0;
    float sigma = (reach / 3.0 + abs(offset.x) + abs(offset.y)) * a_resolution;
    float gain = sqrt(1.0 + 2.0 * variance / max(sigma * sigma, 0.25));
    return 2.7 * (gain - 1.0);
}

#elif FIELDS
// `margin` is around the source, in its pixels. Points are in texels.
void place_in_fields(float margin, vec2 at, vec2 glow_at)
{
    const float tie = NEAREST == 1 && LIVE == 0 ? TIE_BREAK : 0.0;
    vec2 source = a_frame_box.zw * a_resolution + 2.0 * margin;
    vec2 pixel = at * a_resolution + margin, glow_pixel = glow_at * a_resolution + margin;
    float down;
#if GLOW
    v_glow_place = place_in_field(a_glow_field, glow_pixel, source, down);
    v_glow_down = down;
#endif
#ifdef v_hue_place
    v_hue_place = place_in_field(a_hue_field, glow_pixel, source, down).xy;
#endif
#if STROKE
    v_stroke_place = place_in_field(a_stroke_field, pixel + tie, source, down);
    v_stroke_down = down;
#endif
#ifdef v_far_place
    vec4 distant = place_in_field(a_far_field, pixel, source, down);
    v_far_place = vec4(distant.xyz, down);
#endif
#if INNER
    v_inner_place = place_in_field(a_inner_field, pixel, source, down);
#endif
#ifdef v_inside_place
    v_inside_place = place_in_field(a_inside_field, pixel + tie, source, down);
#endif
#if BEVEL
    v_bevel_place = place_in_field(a_bevel_field, pixel, source, down).xy;
#endif
}
#endif

#if RAMPS
void place_in_ramps(vec2 at, vec2 glow_at)
{
    v_fill_along = dot(a_fill_slope, vec3(at, 1.0));
#if GLOW
    v_glow_along = dot(a_glow_slope, vec3(glow_at, 1.0));
#endif
#if STROKE || INSIDE
    v_stroke_along = dot(a_stroke_slope, vec3(at, 1.0));
#endif
#if INNER
    v_inner_along = dot(a_inner_slope, vec3(at, 1.0));
#endif
}
#endif

vec3 transformed(vec2 at)
{
    return vec3(a_turn.xy * at.x + a_turn.zw * at.y + a_position.xy, a_position.z);
}

void main()
{
    Item item = unpack_item();
    bool exact = u_view.w > 0.5;
#ifdef a_offset
    vec2 offset = a_offset;
#else
    vec2 offset = vec2(0.0);
#endif
#if LIVE || MIPMAPPED
    Zoom zoom = zoom_at(transformed(a_frame_box.zw / 2.0), a_turn / a_resolution);
#endif

    // The quad, in texels from the frame's corner.
    float reach = item.reach;
#if LIVE && !RICH
    float shown = pass_live_stroke(zoom.pixel) / a_resolution + 0.5;
    reach = exact ? reach : min(reach, shown);
#elif LIVE
    v_pixel = zoom.pixel;
#endif
    bool fades = item.kept ? KEPT_NEAREST + KEPT_SOLID == 0 && item.margin < 0.5
                           : NEAREST + SOLID == 0;
    vec4 frame = vec4(0.0, 0.0, a_frame_box.zw);
    vec4 rest = grown(frame, max(reach, fades ? u_view.z : 0.0));
    vec4 glow = grown(frame, item.glow_reach) + vec4(floor(offset), ceil(offset));
    vec4 quad = joined(rest, glow);
#if KEPT
    Images images = unpack_images();
    vec2 level = vec2(0.0);
#if MIPMAPPED
    level = choose_levels(zoom.shrinkage, images.levels, images.thin);
    float pitch = 2.0 * pitch_of(level.x);
    vec4 tail = spread(grown(frame, item.glow_reach), pitch) + offset.xyxy;
#if !RICH
    // A weak glow's faint tail need only reach the next screen pixel.
    tail = overlap(tail, grown(glow, zoom.pixel / a_resolution / 2.0));
#endif
    vec4 blurred = joined(spread(joined(rest, grown(frame, item.reach)), pitch), tail);
    quad = level.x + level.y > 0.0 && !exact ? blurred : quad;
#endif
#ifndef v_glow_box
    vec4 within = overlap(quad, image_box(pitch_of(level.x)));
    quad = item.kept && !exact ? within : quad;
#endif
#endif

    // This corner of it: where it goes, and what it shows of the sprite and of the glow.
    bvec2 last = bvec2(a_corner > 0.5 && abs(a_corner - 2.0) > 0.5, a_corner > 1.5);
#if RICH
    quad = a_piece.z > a_piece.x ? a_piece : quad;
#endif
    vec2 placed = vec2(last.x ? quad.z : quad.x, last.y ? quad.w : quad.y);
    vec2 at = placed, glow_at = placed - offset;
#if RICH
    at = placed * a_stretch.xy + a_stretch.zw;
#if GLOW
    glow_at = placed * a_glow_stretch - offset;
#endif
#endif
    gl_Position = u_matrix * vec4(transformed(placed), 1.0);

    PASS_ON
    pass_colors(item);
#if SPRITE
    // Among bare sprites, a kept one reads far outside a frame, and the other way round.
    place_sprite(item.kept ? vec2(-8.0) : at + (NEAREST == 1 ? TIE_BREAK : 0.0), item.turned);
#endif
#if KEPT
    place_in_images(images, level, item.kept ? at : vec2(-8.0), glow_at);
#elif FIELDS
    place_in_fields(item.margin, at, glow_at);
#endif
#ifdef v_leak
    v_leak = glow_leak(level, item.glow_reach, placed - glow_at);
#endif
#ifdef v_at
    v_at = at * a_resolution;
#endif
#if RAMPS
    place_in_ramps(at, glow_at);
#endif
}
