#include "cli/cli.h"

#include <errno.h>
#include <string.h>

static bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return true;
    return argc > 1 && strcmp(argv[1], "help") == 0;
}

static int run(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(int, char **);
    } commands[] = {{"render", render_command},   {"atlas", atlas_command},
                    {"compare", compare_command}, {"check", check_command},
                    {"bench", bench_command},     {"info", info_command}};

    if (asks_for_help(argc, argv)) {
        print_help();
        return EXIT_DONE;
    }
    if (argc < 2)
        return report(EXIT_USAGE,
                      "name a command: render, atlas, compare, check, bench or info (see --help)");
    if (strcmp(argv[1], "--version") == 0) {
        printf("sepglow %s\n", sepglow_version());
        return EXIT_DONE;
    }
    for (size_t i = 0; i < LENGTH(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argc - 2, argv + 2);
    return report(EXIT_USAGE,
                  "unknown command '%s': use render, atlas, compare, check, bench or info",
                  argv[1]);
}

int main(int argc, char **argv)
{
    start_streams();
    catch_stop_signals();
    int status = run(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE)
        return report(EXIT_FAILED, "standard output: cannot write: %s", strerror(errno));
    return status;
}
