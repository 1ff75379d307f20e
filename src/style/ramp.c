#include "style/ramp.h"

#include "style/color.h"
#include "style/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The place of a stop that was given none. take_number() reads nothing so large. */
#define NO_PLACE 1e30f

/* What stands between two commas: a direction, or colours that each have up to two places. */
struct ramp_part {
    char words[2 * SEPGLOW_MAX_STOPS][96];
    int count;
};

/* Finds the first of `marks` that lies outside brackets, as those of rgb(), or else `end`. */
static const char *find_outside_brackets(const char *text, const char *end, const char *marks)
{
    for (bool inside = false; text < end && (inside || !strchr(marks, *text)); text++)
        inside = *text == '(' || (inside && *text != ')');
    return text;
}

/* Fails if there are more words, or longer ones, than any ramp has. */
static bool split_ramp_part(const char *text, const char *end, struct ramp_part *p)
{
    *p = (struct ramp_part){0};
    while ((text = skip_blanks(text)) < end) {
        size_t length = (size_t)(find_outside_brackets(text, end, " \t\r\n") - text);
        if (p->count == (int)COUNT_OF(p->words) || length >= sizeof *p->words)
            return false;
        memcpy(p->words[p->count++], text, length);
        text += length;
    }
    return true;
}

/* Quarter turns from the top, or -1. */
static int side_named(const char *word)
{
    static const char *const sides[] = {"top", "right", "bottom", "left"};
    for (int i = 0; i < (int)COUNT_OF(sides); i++)
        if (is_word(word, sides[i]))
            return i;
    return -1;
}

static bool parse_side_or_corner(const struct ramp_part *p, sepglow_ramp *ramp)
{
    int first = side_named(p->words[1]), second = p->count == 3 ? side_named(p->words[2]) : first;
    if (p->count > 3 || first < 0 || second < 0 || (p->count == 3 && (first + second) % 2 == 0))
        return false;
    ramp->kind = p->count == 3 ? SEPGLOW_RAMP_STRETCHED : SEPGLOW_RAMP_LINEAR;
    ramp->angle = abs(first - second) == 3 ? 315 : 45 * (float)(first + second);
    return true;
}

/* As in CSS, 0 needs no unit. */
static bool parse_direction(const struct ramp_part *p, sepglow_ramp *ramp)
{
    const char *word = p->words[0];
    if (is_word(word, "to"))
        return parse_side_or_corner(p, ramp);
    double number;
    if (p->count != 1 || !take_number(&word, &number) ||
        !(is_word(p->words[0], "0") || (take_angle_unit(&word, &number) && !*word)))
        return false;
    ramp->kind = SEPGLOW_RAMP_LINEAR;
    ramp->angle = (float)number;
    return true;
}

/* Past 1, a bare number is more likely a percentage that lacks its sign, and so is no place. */
static bool parse_place(const char *word, float *place)
{
    const char *unit = word;
    double number;
    if (!take_number(&unit, &number))
        return false;
    bool is_percentage = is_word(unit, "%");
    /* Three digits or more, as in 000 or 001, spell a colour. */
    if (!is_percentage && (*unit || fabs(number) > 1 || strspn(word, "0123456789") > 1))
        return false;
    *place = is_percentage ? (float)number / 100 : (float)number;
    return fabsf(*place) <= 1000;
}

/* An angle such as 180 that lacks its unit would pass for hex digits. */
static bool looks_like_angle(const struct ramp_part *p)
{
    char *end;
    long number = strtol(p->words[0], &end, 10);
    return p->count == 1 && !*end && p->words[0][0] != '0' && number >= -360 && number <= 360 &&
           number % 5 == 0;
}

static sepglow_status add_stop(sepglow_ramp *ramp, sepglow_stop stop, sepglow_error *error)
{
    if (ramp->stop_count == SEPGLOW_MAX_STOPS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the limit is %d stops", SEPGLOW_MAX_STOPS);
    ramp->stops[ramp->stop_count++] = stop;
    return SEPGLOW_OK;
}

/* A colour with two places is two stops. Blanks may part the colours, as well as commas. */
static sepglow_status add_stops(const struct ramp_part *p, sepglow_ramp *ramp, sepglow_error *error)
{
    sepglow_stop stop = {.place = NO_PLACE};
    if (!parse_color(p->words[0], &stop.color))
        return INVALID(error,
                       "a stop starts with a CSS name, hex digits, rgb() or hsl(), not '%s'%s",
                       p->words[0], color_advice(p->words[0]));
    TRY(add_stop(ramp, stop, error));
    for (int i = 1, places = 0; i < p->count; i++) {
        if (parse_place(p->words[i], &stop.place)) {
            if (++places > 2)
                return INVALID(error, "'%s' is not a colour with at most two places",
                               p->words[i - 3]);
            ramp->stop_count -= places == 1;
        } else if (parse_unmistakable_color(p->words[i], &stop.color)) {
            stop.place = NO_PLACE;
            places = 0;
        } else {
            return INVALID(error,
                           "a colour needs a comma or a place such as 30%% after it, not '%s'%s",
                           p->words[i], color_advice(p->words[i]));
        }
        TRY(add_stop(ramp, stop, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status add_ramp_part(const struct ramp_part *p, bool is_first, sepglow_ramp *ramp,
                                    sepglow_error *error)
{
    if (p->count == 0)
        return INVALID(error, "a stop is empty; in a shell, quote the ramp");
    if (is_first && parse_direction(p, ramp))
        return SEPGLOW_OK;
    if (is_first && looks_like_angle(p))
        return INVALID(error, "write %sdeg for an angle, or hex digits after a # for a colour",
                       p->words[0]);
    if (is_word(p->words[0], "to"))
        return INVALID(error, "a direction comes first, and is to top, right, bottom or left, to a "
                              "corner such as bottom right, or an angle such as 45deg");
    return add_stops(p, ramp, error);
}

/* The ends default to 0 and 1, no place lies before an earlier one, and the rest spread evenly. */
static void place_stops(sepglow_stop *stops, int count)
{
    if (stops[0].place == NO_PLACE)
        stops[0].place = 0;
    if (stops[count - 1].place == NO_PLACE)
        stops[count - 1].place = 1;
    for (int known = 0, next = 1; next < count; next++) {
        if (stops[next].place == NO_PLACE)
            continue;
        float from = stops[known].place, to = stops[next].place = fmaxf(stops[next].place, from);
        for (int i = known + 1; i < next; i++)
            stops[i].place = from + (to - from) * (float)(i - known) / (float)(next - known);
        known = next;
    }
}

/* The stop at `place`, which lies from the first to the second of these. They mix premultiplied. */
static sepglow_stop stop_between(sepglow_stop from, sepglow_stop to, float place)
{
    float part = (place - from.place) / (to.place - from.place);
    sepglow_color a = from.color, b = to.color;
    float alpha = a.a + (b.a - a.a) * part, share = alpha > 0 ? MIN(b.a * part / alpha, 1) : part;
    return (sepglow_stop){
        place,
        {a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share, alpha}};
}

/* Stops before 0 or past 1 count only by the colour that they give to that end. */
static void clip_stops(sepglow_ramp *ramp)
{
    const sepglow_ramp whole = *ramp;
    const sepglow_stop *first = whole.stops, *last = first + whole.stop_count - 1;
    ramp->stop_count = 0;
    for (const sepglow_stop *s = first; s <= last; s++) {
        sepglow_stop stop = {CLAMP(s->place, 0, 1), s->color};
        if ((s->place < 0 && s < last && s[1].place < 0) ||
            (s->place > 1 && s > first && s[-1].place > 1))
            continue;
        if (s->place < 0 && s < last)
            stop = stop_between(*s, s[1], 0);
        if (s->place > 1 && s > first)
            stop = stop_between(s[-1], *s, 1);
        ramp->stops[ramp->stop_count++] = stop;
    }
}

/* Steps inside linear-gradient(...), as pasted from a style sheet. */
static bool unwrap_gradient(const char **text, const char **end)
{
    const char *start = *text;
    if (!take_word(&start, "linear-gradient(") || (*end)[-1] != ')')
        return false;
    *text = start;
    --*end;
    return true;
}

static sepglow_status parse_stops(const char *text, sepglow_ramp *ramp, sepglow_error *error)
{
    const char *end = text + strlen(text);
    sepglow_ramp_init(ramp, sizeof *ramp);
    ramp->kind = unwrap_gradient(&text, &end) ? SEPGLOW_RAMP_LINEAR : SEPGLOW_RAMP_ACROSS;
    ramp->angle = ramp->kind == SEPGLOW_RAMP_LINEAR ? 180 : 0;
    for (const char *at = text, *comma; at <= end; at = comma + 1) {
        struct ramp_part p;
        comma = find_outside_brackets(at, end, ",");
        if (!split_ramp_part(at, comma, &p))
            return INVALID(error, "'%.*s' is too long for a ramp", (int)MIN(comma - at, 80), at);
        TRY(add_ramp_part(&p, at == text, ramp, error));
    }
    if (ramp->stop_count == 0)
        return INVALID(error, "the angle has no colours after it; in a shell, quote the ramp");
    place_stops(ramp->stops, (int)ramp->stop_count);
    clip_stops(ramp);
    return SEPGLOW_OK;
}

sepglow_status parse_ramp(const char *name, const char *text, sepglow_ramp *ramp,
                          sepglow_error *error)
{
    sepglow_error cause;
    sepglow_status status = parse_stops(text, ramp, &cause);
    if (status != SEPGLOW_OK)
        set_message(error, "--%s takes stops such as 'white, gold 30%%, red': %s", name,
                    cause.message);
    return status;
}
