#include "style/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char style_blanks[] = " \t\r\n";
static const char decimal_digits[] = "0123456789";

void make_text_plain(char *text)
{
    static const struct {
        const char *typeset;
        char plain;
    } twins[] = {
        {"\xC2\xA0", ' '},      /* no-break space */
        {"\xE2\x80\xAF", ' '},  /* narrow no-break space */
        {"\xE2\x88\x92", '-'},  /* minus */
        {"\xE2\x80\x93", '-'},  /* en dash */
        {"\xE2\x80\x94", '-'},  /* em dash */
        {"\xE2\x80\x98", '\''}, /* curly quotes */
        {"\xE2\x80\x99", '\''}, {"\xE2\x80\x9C", '"'},
        {"\xE2\x80\x9D", '"'},  {"\xC3\x97", 'x'}, /* times, as in a size */
    };
    char *out = text;
    while (*text) {
        size_t length = 1;
        char plain = *text;
        for (size_t i = 0; i < COUNT_OF(twins) && (unsigned char)plain > 127; i++) {
            if (strncmp(text, twins[i].typeset, strlen(twins[i].typeset)) == 0) {
                length = strlen(twins[i].typeset);
                plain = twins[i].plain;
            }
        }
        *out++ = plain;
        text += length;
    }
    *out = '\0';
}

const char *skip_blanks(const char *text)
{
    return text + strspn(text, style_blanks);
}

char *trim_blanks(char *text)
{
    text += strspn(text, style_blanks);
    for (char *end = text + strlen(text); end > text && strchr(style_blanks, end[-1]);)
        *--end = '\0';
    return text;
}

char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool take_word(const char **text, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++)
        if (ascii_lower((*text)[length]) != word[length])
            return false;
    *text += length;
    return true;
}

bool is_word(const char *text, const char *word)
{
    return take_word(&text, word) && !*text;
}

/* Steps past an exponent, if there is one. Past a thousand, every number is 0 or infinite. */
static long take_exponent(const char **text)
{
    const char *at = *text;
    if (!take_word(&at, "e") || !strspn(at + (*at == '+' || *at == '-'), decimal_digits))
        return 0;
    char *end;
    long exponent = strtol(at, &end, 10);
    *text = end;
    return CLAMP(exponent, -1000, 1000);
}

/*
 * strtod() wants the locale's decimal sign, so it is given none: 4.5 becomes 45e-1. The `shift` is
 * added to the exponent, so that 7% rounds just as 0.07 does.
 */
static bool take_shifted_number(const char **text, int shift, double *number)
{
    enum { MOST_DIGITS = 64 };
    const char *whole = *text + (**text == '+' || **text == '-');
    size_t before = strspn(whole, decimal_digits);
    const char *fraction = whole + before + (whole[before] == '.');
    size_t after = strspn(fraction, decimal_digits);
    if (before + after == 0 || before + after > MOST_DIGITS)
        return false;

    const char *end = fraction + after;
    long exponent = take_exponent(&end) + shift - (long)after;
    char plain[MOST_DIGITS + 32];
    snprintf(plain, sizeof plain, "%c%.*s%.*se%ld", **text == '-' ? '-' : '+', (int)before, whole,
             (int)after, fraction, exponent);
    *number = strtod(plain, NULL);
    *text = end;
    return fabs(*number) < 1e30; /* so that it fits a float */
}

bool take_number(const char **text, double *number)
{
    return take_shifted_number(text, 0, number);
}

bool take_percentage(const char **text, double *number, bool *had_sign)
{
    const char *start = *text;
    if (!take_number(text, number))
        return false;
    const char *unit = skip_blanks(*text);
    *had_sign = *unit == '%';
    if (*had_sign)
        *text = unit + 1;
    return !*had_sign || take_shifted_number(&start, -2, number);
}

bool take_angle_unit(const char **text, double *number)
{
    static const struct {
        const char *name;
        double turn;
    } units[] = {
        {"deg", 360}, {"\xC2\xB0", 360}, {"turn", 1}, {"grad", 400}, {"rad", 6.283185307179586}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (take_word(text, units[i].name)) {
            *number = fmod(*number, units[i].turn) * (360 / units[i].turn);
            return true;
        }
    }
    return false;
}

struct numeral numeral_of(double number)
{
    struct numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%g", number);
    char *sign = numeral.text + strspn(numeral.text, "+-0123456789e");
    if (*sign) { /* the locale's decimal sign, which may take several bytes */
        const char *rest = sign + strcspn(sign, decimal_digits);
        memmove(sign + 1, rest, strlen(rest) + 1);
        *sign = '.';
    }
    return numeral;
}
