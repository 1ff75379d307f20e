/* Prints the version of the library, after a call that needs libm. */
#include <sepglow/sepglow.h>
#include <stdio.h>

int main(void)
{
    return sepglow_breathe(1, 2, SEPGLOW_CURVE_CLASSIC, 0, 1) != 1 || puts(sepglow_version()) < 0;
}
