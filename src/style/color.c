#include "style/color.h"

#include "style/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The named colours of CSS Color Module Level 4. */
static const struct {
    const char *name;
    uint32_t rgb;
} color_names[] = {
    {"aliceblue", 0xf0f8ff},
    {"antiquewhite", 0xfaebd7},
    {"aqua", 0x00ffff},
    {"aquamarine", 0x7fffd4},
    {"azure", 0xf0ffff},
    {"beige", 0xf5f5dc},
    {"bisque", 0xffe4c4},
    {"black", 0x000000},
    {"blanchedalmond", 0xffebcd},
    {"blue", 0x0000ff},
    {"blueviolet", 0x8a2be2},
    {"brown", 0xa52a2a},
    {"burlywood", 0xdeb887},
    {"cadetblue", 0x5f9ea0},
    {"chartreuse", 0x7fff00},
    {"chocolate", 0xd2691e},
    {"coral", 0xff7f50},
    {"cornflowerblue", 0x6495ed},
    {"cornsilk", 0xfff8dc},
    {"crimson", 0xdc143c},
    {"cyan", 0x00ffff},
    {"darkblue", 0x00008b},
    {"darkcyan", 0x008b8b},
    {"darkgoldenrod", 0xb8860b},
    {"darkgray", 0xa9a9a9},
    {"darkgreen", 0x006400},
    {"darkgrey", 0xa9a9a9},
    {"darkkhaki", 0xbdb76b},
    {"darkmagenta", 0x8b008b},
    {"darkolivegreen", 0x556b2f},
    {"darkorange", 0xff8c00},
    {"darkorchid", 0x9932cc},
    {"darkred", 0x8b0000},
    {"darksalmon", 0xe9967a},
    {"darkseagreen", 0x8fbc8f},
    {"darkslateblue", 0x483d8b},
    {"darkslategray", 0x2f4f4f},
    {"darkslategrey", 0x2f4f4f},
    {"darkturquoise", 0x00ced1},
    {"darkviolet", 0x9400d3},
    {"deeppink", 0xff1493},
    {"deepskyblue", 0x00bfff},
    {"dimgray", 0x696969},
    {"dimgrey", 0x696969},
    {"dodgerblue", 0x1e90ff},
    {"firebrick", 0xb22222},
    {"floralwhite", 0xfffaf0},
    {"forestgreen", 0x228b22},
    {"fuchsia", 0xff00ff},
    {"gainsboro", 0xdcdcdc},
    {"ghostwhite", 0xf8f8ff},
    {"gold", 0xffd700},
    {"goldenrod", 0xdaa520},
    {"gray", 0x808080},
    {"green", 0x008000},
    {"greenyellow", 0xadff2f},
    {"grey", 0x808080},
    {"honeydew", 0xf0fff0},
    {"hotpink", 0xff69b4},
    {"indianred", 0xcd5c5c},
    {"indigo", 0x4b0082},
    {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c},
    {"lavender", 0xe6e6fa},
    {"lavenderblush", 0xfff0f5},
    {"lawngreen", 0x7cfc00},
    {"lemonchiffon", 0xfffacd},
    {"lightblue", 0xadd8e6},
    {"lightcoral", 0xf08080},
    {"lightcyan", 0xe0ffff},
    {"lightgoldenrodyellow", 0xfafad2},
    {"lightgray", 0xd3d3d3},
    {"lightgreen", 0x90ee90},
    {"lightgrey", 0xd3d3d3},
    {"lightpink", 0xffb6c1},
    {"lightsalmon", 0xffa07a},
    {"lightseagreen", 0x20b2aa},
    {"lightskyblue", 0x87cefa},
    {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xb0c4de},
    {"lightyellow", 0xffffe0},
    {"lime", 0x00ff00},
    {"limegreen", 0x32cd32},
    {"linen", 0xfaf0e6},
    {"magenta", 0xff00ff},
    {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa},
    {"mediumblue", 0x0000cd},
    {"mediumorchid", 0xba55d3},
    {"mediumpurple", 0x9370db},
    {"mediumseagreen", 0x3cb371},
    {"mediumslateblue", 0x7b68ee},
    {"mediumspringgreen", 0x00fa9a},
    {"mediumturquoise", 0x48d1cc},
    {"mediumvioletred", 0xc71585},
    {"midnightblue", 0x191970},
    {"mintcream", 0xf5fffa},
    {"mistyrose", 0xffe4e1},
    {"moccasin", 0xffe4b5},
    {"navajowhite", 0xffdead},
    {"navy", 0x000080},
    {"oldlace", 0xfdf5e6},
    {"olive", 0x808000},
    {"olivedrab", 0x6b8e23},
    {"orange", 0xffa500},
    {"orangered", 0xff4500},
    {"orchid", 0xda70d6},
    {"palegoldenrod", 0xeee8aa},
    {"palegreen", 0x98fb98},
    {"paleturquoise", 0xafeeee},
    {"palevioletred", 0xdb7093},
    {"papayawhip", 0xffefd5},
    {"peachpuff", 0xffdab9},
    {"peru", 0xcd853f},
    {"pink", 0xffc0cb},
    {"plum", 0xdda0dd},
    {"powderblue", 0xb0e0e6},
    {"purple", 0x800080},
    {"rebeccapurple", 0x663399},
    {"red", 0xff0000},
    {"rosybrown", 0xbc8f8f},
    {"royalblue", 0x4169e1},
    {"saddlebrown", 0x8b4513},
    {"salmon", 0xfa8072},
    {"sandybrown", 0xf4a460},
    {"seagreen", 0x2e8b57},
    {"seashell", 0xfff5ee},
    {"sienna", 0xa0522d},
    {"silver", 0xc0c0c0},
    {"skyblue", 0x87ceeb},
    {"slateblue", 0x6a5acd},
    {"slategray", 0x708090},
    {"slategrey", 0x708090},
    {"snow", 0xfffafa},
    {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4},
    {"tan", 0xd2b48c},
    {"teal", 0x008080},
    {"thistle", 0xd8bfd8},
    {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0},
    {"violet", 0xee82ee},
    {"wheat", 0xf5deb3},
    {"white", 0xffffff},
    {"whitesmoke", 0xf5f5f5},
    {"yellow", 0xffff00},
    {"yellowgreen", 0x9acd32},
};

static sepglow_color from_rgba(uint32_t rgba)
{
    return (sepglow_color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 255) / 255,
                           (float)(rgba >> 8 & 255) / 255, (float)(rgba & 255) / 255};
}

static bool parse_hex(const char *text, sepglow_color *color)
{
    size_t length = strlen(text);
    if (strspn(text, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 4 && length != 6 && length != 8))
        return false;
    char digits[] = "ffffffff";
    size_t repeat = length <= 4 ? 2 : 1;
    for (size_t i = 0; i < length * repeat; i++)
        digits[i] = text[i / repeat];
    *color = from_rgba((uint32_t)strtoul(digits, NULL, 16));
    return true;
}

/* The numbers in rgb(), hsl() and their kin, which CSS separates by commas or spaces, and alpha by
 * a slash. */
struct color_parts {
    double values[4];
    bool is_percentage[4];
};

static bool split_color(const char *text, const char *function, struct color_parts *parts)
{
    *parts = (struct color_parts){.values[3] = 1};
    if (!take_word(&text, function))
        return false;
    take_word(&text, "a");
    text = skip_blanks(text);
    if (!take_word(&text, "("))
        return false;
    for (int i = 0; i < 4; i++) {
        text = skip_blanks(text + (i > 0 && (*text == ',' || (i == 3 && *text == '/'))));
        if (!take_percentage(&text, &parts->values[i], &parts->is_percentage[i]))
            return false;
        if (i == 0 && *function == 'h')
            take_angle_unit(&text, &parts->values[0]);
        text = skip_blanks(text);
        if (i >= 2 && strcmp(text, ")") == 0)
            return true;
    }
    return false;
}

/* CSS would make rgb(1, 0.8, 0) black, but whoever writes that is thinking of a shader. */
static bool looks_like_fractions(const struct color_parts *parts)
{
    bool has_fraction = false;
    for (int i = 0; i < 3; i++) {
        if (parts->is_percentage[i] || parts->values[i] > 1)
            return false;
        has_fraction |= parts->values[i] != floor(parts->values[i]);
    }
    return has_fraction;
}

static bool parse_rgb(const char *text, sepglow_color *color)
{
    struct color_parts parts;
    if (!split_color(text, "rgb", &parts) || looks_like_fractions(&parts))
        return false;
    float rgba[4];
    for (int i = 0; i < 4; i++) {
        rgba[i] = (float)parts.values[i] / (i < 3 && !parts.is_percentage[i] ? 255.0f : 1.0f);
        if (rgba[i] < 0 || rgba[i] > 1)
            return false;
    }
    *color = (sepglow_color){rgba[0], rgba[1], rgba[2], rgba[3]};
    return true;
}

/* CSS lets a percentage go without its sign, but hsl(0, 1, 0.5) is surely not meant as black. */
static bool parse_hsl(const char *text, sepglow_color *color)
{
    struct color_parts parts;
    if (!split_color(text, "hsl", &parts) || parts.is_percentage[0])
        return false;
    double *v = parts.values;
    if (!parts.is_percentage[1] && !parts.is_percentage[2] && v[2] > 0 && MAX(v[1], v[2]) <= 1)
        return false;
    for (int i = 1; i < 4; i++) {
        v[i] /= i < 3 && !parts.is_percentage[i] ? 100 : 1;
        if (v[i] < 0 || v[i] > 1)
            return false;
    }
    /* A channel is full within 60 degrees of its own hue, and empty from 120 degrees away. */
    double swing = v[1] * MIN(v[2], 1 - v[2]);
    float rgb[3];
    for (int i = 0; i < 3; i++) {
        double away = fabs(remainder(v[0] - 120 * i, 360));
        rgb[i] = (float)(v[2] + swing * CLAMP((90 - away) / 30, -1, 1));
    }
    *color = (sepglow_color){rgb[0], rgb[1], rgb[2], (float)v[3]};
    return true;
}

bool parse_color(const char *text, sepglow_color *color)
{
    if (is_word(text, "transparent"))
        return parse_hex("0000", color);
    for (size_t i = 0; i < COUNT_OF(color_names); i++) {
        if (is_word(text, color_names[i].name)) {
            *color = from_rgba(color_names[i].rgb << 8 | 255);
            return true;
        }
    }
    if (take_word(&text, "0x"))
        return strlen(text) == 6 && parse_hex(text, color);
    return parse_rgb(text, color) || parse_hsl(text, color) ||
           parse_hex(text + (text[0] == '#'), color);
}

bool parse_unmistakable_color(const char *text, sepglow_color *color)
{
    return text[strspn(text, "0123456789")] && parse_color(text, color);
}

const char *color_advice(const char *text)
{
    struct color_parts parts;
    if (split_color(text, "rgb", &parts))
        return ": red, green and blue run from 0 to 255, and alpha from 0 to 1";
    if (split_color(text, "hsl", &parts))
        return ": the hue is in degrees, and the next two parts run from 0% to 100%";
    if (take_word(&text, "0x") && strlen(text) == 8)
        return ": after 0x, some engines put alpha first and some last, so write #rrggbbaa";
    return "";
}
