/* The largest of the C library's functions that the modules use. JavaScript has them already. */
#include "js/import.h"

#include <math.h>
#include <stdlib.h>

IMPORT("library", "parseFloat") double host_number(const char *text);
IMPORT("library", "remainder") double host_remainder(double x, double y);
IMPORT("library", "sin") double host_sin(double x);
IMPORT("library", "cos") double host_cos(double x);

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* The library finds a number's end by itself. */
double strtod(const char *text, char **end)
{
    (void)end;
    return host_number(text);
}

double fmod(double x, double y)
{
    return host_remainder(x, y);
}

float fmodf(float x, float y)
{
    return (float)host_remainder(x, y);
}

double sin(double x)
{
    return host_sin(x);
}

float sinf(float x)
{
    return (float)host_sin(x);
}

float cosf(float x)
{
    return (float)host_cos(x);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
