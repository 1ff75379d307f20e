/* Words and numbers in a style. Nothing here depends on the locale. */
#ifndef SEPGLOW_STYLE_TEXT_H
#define SEPGLOW_STYLE_TEXT_H

#include "common.h"

/* Turns the spaces, dashes and quotes that web pages and word processors use into ASCII ones. */
INTERNAL void make_text_plain(char *text);

INTERNAL const char *skip_blanks(const char *text);
INTERNAL char *trim_blanks(char *text);

INTERNAL char ascii_lower(char c);

/* If *text starts with `word`, which is in lower case, in any letter case, steps past it. */
INTERNAL bool take_word(const char **text, const char *word);
INTERNAL bool is_word(const char *text, const char *word);

/* Reads a finite decimal number, and steps past it. "nan" and hex digits are no numbers. */
INTERNAL bool take_number(const char **text, double *number);

/* Reads a number with an optional % after it, for which it is divided by 100. */
INTERNAL bool take_percentage(const char **text, double *number, bool *had_sign);

/* If *text starts with a unit of angles, steps past it and turns the number into degrees. */
INTERNAL bool take_angle_unit(const char **text, double *number);

/* A number as printf's %g writes it, but always with a decimal point. */
struct numeral {
    char text[24];
};
INTERNAL struct numeral numeral_of(double number);

#endif
