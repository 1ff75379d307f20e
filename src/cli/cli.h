/* What the commands share. */
#ifndef CLI_H
#define CLI_H

#include <sepglow/headless.h>
#include <stdbool.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

/* Each takes the arguments after the command's name, and returns the exit status. */
int render_command(int argc, char **argv);
int atlas_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int bench_command(int argc, char **argv);
int info_command(int argc, char **argv);
void print_help(void);

static inline uint8_t *image_pixel(const sepglow_image *image, int x, int y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

/* ---- report.c ---- */

/* Prints one line to standard error, and returns `status`. */
PRINTF_LIKE(2) int report(int status, const char *format, ...);

/* Writes a message, and returns false. */
PRINTF_LIKE(2) bool refuse(sepglow_error *error, const char *format, ...);

/* Draws a bar if standard error is a terminal. It goes away when done == total. */
void show_progress(size_t done, size_t total, const char *label);

/* ---- files.c: these report their failures; "-" is standard input or output ---- */

const char *input_name(const char *path);
bool load_image(const char *path, sepglow_image *image);
bool save_image(const char *path, const sepglow_image *image, const sepglow_animation *animation);

/* Whether the user has asked to stop while a file is being saved. */
bool stop_requested(void);

#endif
