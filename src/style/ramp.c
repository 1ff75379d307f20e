#include "style/ramp.h"

#include "style/color.h"
#include "style/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STOP_WORDS = 3, NO_PLACE = -1 };

/* What stands between two commas. */
struct ramp_part {
    char words[MOST_STOP_WORDS][96];
    int count;
};

/* Finds the first of `marks` that lies outside brackets, as those of rgb(), or else `end`. */
static const char *find_outside_brackets(const char *text, const char *end, const char *marks)
{
    for (bool inside = false; text < end && (inside || !strchr(marks, *text)); text++)
        inside = *text == '(' || (inside && *text != ')');
    return text;
}

/* Fails if there are more words, or longer ones, than any stop or angle has. */
static bool split_ramp_part(const char *text, const char *end, struct ramp_part *p)
{
    *p = (struct ramp_part){0};
    while ((text = skip_blanks(text)) < end) {
        size_t length = (size_t)(find_outside_brackets(text, end, " \t\r\n") - text);
        if (p->count == MOST_STOP_WORDS || length >= sizeof *p->words)
            return false;
        memcpy(p->words[p->count++], text, length);
        text += length;
    }
    return true;
}

/* As in CSS, 0 needs no unit, here and in a place. */
static bool parse_direction(const struct ramp_part *p, float *degrees)
{
    static const char *const sides[] = {"top", "right", "bottom", "left"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (p->count == 2 && is_word(p->words[0], "to") && is_word(p->words[1], sides[i])) {
            *degrees = 90 * (float)i;
            return true;
        }
    }
    const char *word = p->words[0];
    double number;
    if (p->count != 1 || !take_number(&word, &number) ||
        !(is_word(p->words[0], "0") || (take_angle_unit(&word, &number) && !*word)))
        return false;
    *degrees = (float)number;
    return true;
}

static bool parse_place(const char *word, float *place)
{
    const char *unit = word;
    double percent;
    if (!take_number(&unit, &percent) || !(is_word(unit, "%") || is_word(word, "0")))
        return false;
    *place = (float)percent / 100;
    return *place >= 0 && *place <= 1;
}

/* An angle such as 180 that lacks its unit would pass for hex digits. */
static bool looks_like_angle(const struct ramp_part *p)
{
    char *end;
    long number = strtol(p->words[0], &end, 10);
    return p->count == 1 && !*end && p->words[0][0] != '0' && number >= -360 && number <= 360 &&
           number % 5 == 0;
}

/* A colour with two places is two stops. */
static sepglow_status add_stops(const struct ramp_part *p, sepglow_ramp *ramp, sepglow_error *error)
{
    sepglow_stop stop = {.place = NO_PLACE};
    if (!parse_color(p->words[0], &stop.color))
        return INVALID(error, "a stop starts with a CSS name, hex digits or rgb(), not '%s'%s",
                       p->words[0], color_advice(p->words[0]));
    for (int i = 1; i < MAX(p->count, 2); i++) {
        if (i < p->count && !parse_place(p->words[i], &stop.place))
            return INVALID(error, "a colour needs a comma or 0%% to 100%% after it, not '%s'",
                           p->words[i]);
        if (ramp->stop_count == SEPGLOW_MAX_STOPS)
            return FAIL(error, SEPGLOW_ERROR_LIMIT, "the limit is %d stops", SEPGLOW_MAX_STOPS);
        ramp->stops[ramp->stop_count++] = stop;
    }
    return SEPGLOW_OK;
}

static sepglow_status add_ramp_part(const struct ramp_part *p, bool is_first, sepglow_ramp *ramp,
                                    sepglow_error *error)
{
    if (p->count == 0)
        return INVALID(error, "a stop is empty; in a shell, quote the ramp");
    if (is_first && parse_direction(p, &ramp->angle)) {
        ramp->kind = SEPGLOW_RAMP_LINEAR;
        return SEPGLOW_OK;
    }
    if (is_first && looks_like_angle(p))
        return INVALID(error, "write %sdeg for an angle, or hex digits after a # for a colour",
                       p->words[0]);
    if (is_word(p->words[0], "to"))
        return INVALID(error, "a direction comes first, and is to top, right, bottom or left, or "
                              "an angle such as 45deg");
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
            return INVALID(error, "'%.*s' is not a colour with at most two places",
                           (int)MIN(comma - at, 80), at);
        TRY(add_ramp_part(&p, at == text, ramp, error));
    }
    if (ramp->stop_count == 0)
        return INVALID(error, "the angle has no colours after it; in a shell, quote the ramp");
    place_stops(ramp->stops, (int)ramp->stop_count);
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
