/* What the commands share. */
#ifndef CLI_H
#define CLI_H

#include "system.h"

#include <sepglow/headless.h>
#include <stdbool.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

#if defined(__MINGW32__) /* the attribute's own printf is one without %zu */
#define PRINTF_LIKE(format_at)                                                                     \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

/* Each takes the arguments after the command's name, and returns the exit status. */
int render_command(int argc, char **argv);
int atlas_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int check_command(int argc, char **argv);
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

/* Lines that wait for their turn. Start it zeroed. */
typedef struct held_reports {
    char *text;
    size_t length;
} held_reports;

/* This thread's reports go there until it gives NULL. */
void hold_reports(held_reports *held);

/* Prints them, if asked, and frees them. */
void release_reports(held_reports *held, bool print);

/* Draws a bar if standard error is a terminal. It goes away when done == total. */
void show_progress(size_t done, size_t total, const char *label);

/* ---- files.c: "-" is standard input or output ---- */

const char *input_name(const char *path);
bool is_standard_output(const char *path);
bool is_file(const char *path);

/* Whether the path ends in one of `endings`, such as ".png .apng", in any letter case. */
bool has_extension(const char *path, const char *endings);

/* Reads a PNG or WebP image and, unless `frames` is NULL, its animation. It prints nothing. */
bool read_frames(const char *path, sepglow_image *image, sepglow_frames **frames,
                 sepglow_error *error);

/* Reports what reading an image had to leave out, if anything. */
void warn_about_file(const char *name, const sepglow_image *image);

/* Reports its failure or warning. */
bool load_image(const char *path, sepglow_image *image);

/* ---- save.c: these report their failures ---- */

bool save_image(const char *path, const sepglow_image *image, const sepglow_animation *animation);

/* Whether a still result is saved as WebP, which it is if its source and its name both are. */
bool stays_webp(const char *input, const char *output);

/* As WebP, with the colour profile and credits of the WebP file at `like`. */
bool save_webp(const char *path, const sepglow_image *image, const char *like);

/* From now on, saved pictures are marked as variants, which a later --suffix leaves alone. */
void mark_saved_pictures(void);
bool is_marked_picture(const char *path);

/* ---- stop.c ---- */

void catch_stop_signals(void);

/* A signal that would end the program waits until every hold, on any thread, is released. */
void hold_stop_signals(void);
void release_stop_signals(void);

/* Whether one is waiting. Ask after taking a hold, and before making a temporary file. */
bool stop_requested(void);

#endif
