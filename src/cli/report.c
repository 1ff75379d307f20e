#include "cli/cli.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool bar_is_shown;
static _Thread_local held_reports *holding;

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

void hold_reports(held_reports *held)
{
    holding = held;
}

void release_reports(held_reports *held, bool print)
{
    if (print && held->text) {
        erase_bar();
        fputs(held->text, stderr);
    }
    free(held->text);
    *held = (held_reports){0};
}

/* With no memory for it, a line is better early than lost. */
static bool hold_line(const char *line)
{
    size_t length = strlen(line);
    char *text = holding ? realloc(holding->text, holding->length + length + 1) : NULL;
    if (!text)
        return false;
    memcpy(text + holding->length, line, length + 1);
    *holding = (held_reports){text, holding->length + length};
    return true;
}

int report(int status, const char *format, ...)
{
    char text[8192], line[sizeof text + 16];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    make_printable(text);
    snprintf(line, sizeof line, "sepglow: %s\n", text);
    if (!hold_line(line)) {
        erase_bar();
        fputs(line, stderr);
    }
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
    if (done >= total || total < 2 || !is_terminal(stderr))
        return;
    char text[36];
    snprintf(text, sizeof text, "%s", label);
    make_printable(text);
    int filled = (int)(done * WIDTH / total);
    fprintf(stderr, "[%.*s%*s] %zu/%zu %s", filled, "########################", WIDTH - filled, "",
            done, total, text);
    bar_is_shown = true;
}
