#include "cli/ramp.h"

#include "cli/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_WORDS = 3, NO_PLACE = -1 };

static const char blanks[] = " \t\r\n";

/* What stands between two commas. */
typedef struct part {
    char words[MOST_WORDS][32];
    int count;
} part;

/* Fails if there are more words, or longer ones, than any stop or angle has. */
static bool split_words(const char *text, const char *end, part *p)
{
    *p = (part){0};
    while ((text += strspn(text, blanks)) < end) {
        size_t length = MIN(strcspn(text, blanks), (size_t)(end - text));
        if (p->count == MOST_WORDS || length >= sizeof *p->words)
            return false;
        memcpy(p->words[p->count++], text, length);
        text += length;
    }
    return true;
}

/* As in CSS, 0 needs no unit. */
static bool read_measure(const char *word, const char *unit, float *number)
{
    char *end;
    *number = strtof(word, &end);
    return end > word && end == word + strspn(word, "+-.0123456789eE") && isfinite(*number) &&
           (strcasecmp(end, unit) == 0 || strcmp(word, "0") == 0);
}

static bool read_angle(const part *p, float *degrees)
{
    static const char *const sides[] = {"top", "right", "bottom", "left"};
    static const struct {
        const char *name;
        float turn;
    } units[] = {{"deg", 360}, {"turn", 1}, {"grad", 400}, {"rad", 6.2831853f}};
    for (size_t i = 0; i < LENGTH(sides); i++) {
        float number;
        if (p->count == 2 && !strcasecmp(p->words[0], "to") && !strcasecmp(p->words[1], sides[i]))
            *degrees = 90 * (float)i;
        else if (p->count == 1 && read_measure(p->words[0], units[i].name, &number))
            *degrees = fmodf(number, units[i].turn) * (360 / units[i].turn);
        else
            continue;
        return true;
    }
    return false;
}

/* An angle such as 180 that lacks its unit would pass for hex digits. */
static bool looks_like_angle(const part *p)
{
    char *end;
    long number = strtol(p->words[0], &end, 10);
    return p->count == 1 && !*end && p->words[0][0] != '0' && labs(number) <= 360 &&
           number % 5 == 0;
}

/* A colour with two places is two stops. */
static bool add_stops(const part *p, sepglow_ramp *ramp, sepglow_error *error)
{
    sepglow_stop stop = {.place = NO_PLACE};
    if (!parse_color(p->words[0], &stop.color))
        return refuse(error, "a stop starts with a CSS name or hex digits, not '%s'", p->words[0]);
    for (int i = 1; i < MAX(p->count, 2); i++) {
        float percent = 0;
        if (i < p->count) {
            if (!read_measure(p->words[i], "%", &percent) || percent < 0 || percent > 100)
                return refuse(error, "a colour needs a comma or 0%% to 100%% after it, not '%s'",
                              p->words[i]);
            stop.place = percent / 100;
        }
        if (ramp->stop_count == SEPGLOW_MAX_STOPS)
            return refuse(error, "the limit is %d stops", SEPGLOW_MAX_STOPS);
        ramp->stops[ramp->stop_count++] = stop;
    }
    return true;
}

static bool add_part(const part *p, bool is_first, sepglow_ramp *ramp, sepglow_error *error)
{
    if (p->count == 0)
        return refuse(error, "a stop is empty; in a shell, quote the ramp");
    if (is_first && read_angle(p, &ramp->angle)) {
        ramp->kind = SEPGLOW_RAMP_LINEAR;
        return true;
    }
    if (is_first && looks_like_angle(p))
        return refuse(error, "write %sdeg for an angle, or hex digits after a # for a colour",
                      p->words[0]);
    if (strcasecmp(p->words[0], "to") == 0)
        return refuse(error, "a direction comes first, and is to top, right, bottom or left, or "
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
static bool unwrap(const char **text, const char **end)
{
    static const char function[] = "linear-gradient(";
    const char *start = *text + strspn(*text, blanks), *close = strrchr(start, ')');
    if (strncasecmp(start, function, sizeof function - 1) != 0 || !close ||
        close[1 + strspn(close + 1, " ;")])
        return false;
    *text = start + sizeof function - 1;
    *end = close;
    return true;
}

static bool read_ramp(const char *text, sepglow_ramp *ramp, sepglow_error *error)
{
    const char *end = strchr(text, '\0');
    sepglow_ramp_init(ramp, sizeof *ramp);
    ramp->kind = unwrap(&text, &end) ? SEPGLOW_RAMP_LINEAR : SEPGLOW_RAMP_ACROSS;
    ramp->angle = ramp->kind == SEPGLOW_RAMP_LINEAR ? 180 : 0;
    for (const char *at = text, *comma; at <= end; at = comma + 1) {
        part p;
        comma = at + MIN(strcspn(at, ","), (size_t)(end - at));
        if (!split_words(at, comma, &p))
            return refuse(error, "'%.*s' is not a colour with at most two places",
                          (int)MIN(comma - at, 80), at);
        if (!add_part(&p, at == text, ramp, error))
            return false;
    }
    if (ramp->stop_count == 0)
        return refuse(error, "the angle has no colours after it; in a shell, quote the ramp");
    place_stops(ramp->stops, (int)ramp->stop_count);
    return true;
}

bool parse_ramp(const char *name, const char *text, sepglow_ramp *ramp, sepglow_error *error)
{
    sepglow_error cause;
    return read_ramp(text, ramp, &cause) ||
           refuse(error, "%s takes stops such as 'white, gold 30%%, red': %s", name, cause.message);
}
