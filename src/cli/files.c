#include "cli/cli.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static const int stop_signals[] = {SIGHUP, SIGINT, SIGTERM};

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool load_image(const char *path, sepglow_image *image)
{
    sepglow_error error;
    sepglow_image_init(image, sizeof *image);
    sepglow_status status = strcmp(path, "-") == 0 ? sepglow_png_read(stdin, image, &error)
                                                   : sepglow_png_load(path, image, &error);
    if (status != SEPGLOW_OK)
        report(EXIT_FAILED, "%s: %s", input_name(path), error.message);
    return status == SEPGLOW_OK;
}

bool stop_requested(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < LENGTH(stop_signals); i++) {
        struct sigaction action;
        sigaction(stop_signals[i], NULL, &action);
        if (sigismember(&pending, stop_signals[i]) && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

/* Ctrl-C waits until the temporary file has been renamed or removed. */
static sepglow_status save_whole(const char *path, const sepglow_image *image,
                                 const sepglow_animation *animation, sepglow_error *error)
{
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < LENGTH(stop_signals); i++)
        sigaddset(&held, stop_signals[i]);
    /* A pipe has no temporary file, and may block for ever. */
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        sigemptyset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    sepglow_status status = sepglow_png_save(path, image, animation, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

bool save_image(const char *path, const sepglow_image *image, const sepglow_animation *animation)
{
    sepglow_error error;
    bool piped = strcmp(path, "-") == 0;
    sepglow_status status = piped ? sepglow_png_write(stdout, image, animation, &error)
                                  : save_whole(path, image, animation, &error);
    if (status != SEPGLOW_OK)
        report(EXIT_FAILED, "%s: %s", piped ? "standard output" : path, error.message);
    return status == SEPGLOW_OK;
}
