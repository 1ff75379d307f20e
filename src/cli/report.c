#include "cli/cli.h"

#include <stdarg.h>
#include <unistd.h>

static bool bar_is_shown;

static void erase_bar(void)
{
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}

/* File names and arguments may hold line breaks and escapes. */
static void make_printable(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = '?';
}

int report(int status, const char *format, ...)
{
    char line[8192];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    make_printable(line);
    erase_bar();
    fprintf(stderr, "sepglow: %s\n", line);
    return status;
}

bool refuse(sepglow_error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return false;
}

void show_progress(size_t done, size_t total, const char *label)
{
    enum { WIDTH = 24 };
    erase_bar();
    if (done >= total || total < 2 || !isatty(STDERR_FILENO))
        return;
    char text[36];
    snprintf(text, sizeof text, "%s", label);
    make_printable(text);
    int filled = (int)(done * WIDTH / total);
    fprintf(stderr, "[%.*s%*s] %zu/%zu %s", filled, "########################", WIDTH - filled, "",
            done, total, text);
    bar_is_shown = true;
}
