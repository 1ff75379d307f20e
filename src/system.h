/*
 * All that differs between POSIX and Windows, for the headless library and the command. Failures
 * set errno. On Windows, the command's manifest makes the narrow calls take UTF-8.
 */
#ifndef SEPGLOW_SYSTEM_H
#define SEPGLOW_SYSTEM_H

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Two paths lead to one file if these are equal. */
typedef struct file_identity {
    uint64_t device, number;
} file_identity;

#ifndef _WIN32

#include <fnmatch.h>
#include <sched.h>
#include <sys/file.h>

#define PATH_SEPARATORS "/"
#define CLOSE_ON_EXEC "e" /* for fopen() */

static inline void start_streams(void)
{
}

static inline bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

/* Makes a path as the user typed it into one with forward slashes. */
static inline void use_slashes(const char *path)
{
    (void)path;
}

static inline void describe_errno(char *text, size_t size)
{
    (void)!strerror_r(errno, text, size);
}

static inline bool fits_pattern(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

static inline long count_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

/* For all the signals that end a process from outside, can be caught, and are not ignored. */
static inline void on_stop_signals(void (*handler)(int))
{
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, before;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    /* A file size limit then fails the write, which cleans up, and does not kill us. */
    signal(SIGXFSZ, SIG_IGN);
}

/* Of the file at `path`, or of standard output if that is NULL. */
static inline bool identify_file(const char *path, file_identity *identity)
{
    struct stat info;
    if ((path ? stat(path, &info) : fstat(STDOUT_FILENO, &info)) != 0)
        return false;
    *identity = (file_identity){(uint64_t)info.st_dev, (uint64_t)info.st_ino};
    return true;
}

static inline bool leads_to_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

/* Whether it is a folder, and not a link to one. */
static inline bool is_real_folder(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static inline ssize_t read_link(const char *path, char *target, size_t size)
{
    return readlink(path, target, size);
}

static inline bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

static inline bool link_file(const char *from, const char *to)
{
    return link(from, to) == 0;
}

static inline bool replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static inline bool sync_file(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

/* Fails with EEXIST if the name is taken. */
static inline FILE *create_file(const char *path)
{
    return fopen(path, "wbxe");
}

static inline int copy_descriptor(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

/* As far as the user may, and the file system can. */
static inline bool copy_permissions(FILE *file, const struct stat *old)
{
    bool has_group = fchown(fileno(file), (uid_t)-1, old->st_gid) == 0;
    bool has_owner = fchown(fileno(file), old->st_uid, (gid_t)-1) == 0;
    return fchmod(fileno(file), old->st_mode & 0777) == 0 && has_group && has_owner;
}

/*
 * Whoever has temporary files in a folder holds a claim on it, which ends with the process. Many
 * may hold one, but a claim with `alone` fails beside any other. 0 is no claim.
 */
static inline intptr_t claim_folder(const char *folder, bool alone)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, (alone ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
        close(descriptor);
        return 0;
    }
    return descriptor + 1;
}

static inline void release_folder(intptr_t claim)
{
    if (claim)
        close((int)claim - 1);
}

#else

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <io.h>
#include <windows.h>
#undef far
#undef near

#define PATH_SEPARATORS "/\\:"
#define CLOSE_ON_EXEC "N"

static inline bool is_terminal(FILE *stream)
{
    DWORD mode;
    HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static inline void start_streams(void)
{
    _setmode(STDIN_FILENO, _O_BINARY);
    _setmode(STDOUT_FILENO, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

/* "my art\" arrives with a quote in place of its last backslash. No name may hold one. */
static inline void use_slashes(char *path)
{
    for (; *path; path++)
        if (*path == '\\' || (*path == '"' && !path[1]))
            *path = '/';
}

static inline void describe_errno(char *text, size_t size)
{
    strerror_s(text, size, errno);
}

/* Steps past one character of a name, in UTF-8, and past what it fits: itself, a ? or a [set]. */
static inline bool fits_character(const char **pattern, const char **name)
{
    const char *at = *pattern, c = *(*name)++;
    const char *set = *at == '[' ? at + 1 + (at[1] == '!' || at[1] == '^') : NULL;
    const char *end = set && *set ? strchr(set + 1, ']') : NULL;
    *pattern = end ? end + 1 : at + (*at != '\0');
    while (*at == '?' && (**name & 0xc0) == 0x80)
        ++*name;
    bool is_listed = false;
    for (const char *s = set; end && s < end; s++)
        is_listed |= *s == c || (s[1] == '-' && s + 2 < end && c >= *s && c <= s[2]);
    return end ? is_listed == (set == at + 1) : *at == '?' || *at == c;
}

static inline bool fits_pattern(const char *pattern, const char *name)
{
    for (const char *after_star = NULL, *retry = NULL; *name;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (!fits_character(&pattern, &name)) {
            if (!after_star)
                return false;
            pattern = after_star;
            name = ++retry;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static inline long count_cores(void)
{
    return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static inline void on_stop_signals(void (*handler)(int))
{
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

static inline bool identify_file(const char *path, file_identity *identity)
{
    HANDLE file = path
                      ? CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                      : GetStdHandle(STD_OUTPUT_HANDLE);
    BY_HANDLE_FILE_INFORMATION info;
    bool known = GetFileInformationByHandle(file, &info);
    if (path && file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    if (known)
        *identity = (file_identity){info.dwVolumeSerialNumber,
                                    (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
    return known;
}

/* stat() fails here on a name that ends in a slash. */
static inline bool leads_to_folder(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* Folders that a cloud drive keeps are reparse points too, but do not stand for another name. */
static inline bool is_real_folder(const char *path)
{
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY &&
           !(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
             IsReparseTagNameSurrogate(found.dwReserved0));
}

static inline ssize_t read_link(const char *path, char *target, size_t size)
{
    (void)path, (void)target, (void)size;
    return -1;
}

static inline bool make_folder(const char *path)
{
    return mkdir(path) == 0;
}

static inline bool link_file(const char *from, const char *to)
{
    return CreateHardLinkA(to, from, NULL);
}

/* What usually stops it is another program that has the old file open. */
static inline bool replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static inline bool sync_file(FILE *file)
{
    return _commit(fileno(file)) == 0;
}

static inline FILE *create_file(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_NOINHERIT, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

static inline int copy_descriptor(int descriptor)
{
    return dup(descriptor);
}

/* A new file takes those of its folder. */
static inline bool copy_permissions(FILE *file, const struct stat *old)
{
    (void)file, (void)old;
    return true;
}

/* A folder cannot be locked here, so the claim is an event that is named after it. */
static inline intptr_t claim_folder(const char *folder, bool alone)
{
    file_identity identity;
    char name[64];
    if (!identify_file(folder, &identity))
        return 0;
    snprintf(name, sizeof name, "sepglow-%llx-%llx", identity.device, identity.number);
    HANDLE event = CreateEventA(NULL, TRUE, FALSE, name);
    return alone && GetLastError() == ERROR_ALREADY_EXISTS && CloseHandle(event) ? 0
                                                                                 : (intptr_t)event;
}

static inline void release_folder(intptr_t claim)
{
    if (claim)
        CloseHandle((HANDLE)claim);
}

#endif

/* What follows the folders of a path. */
static inline const char *own_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1]))
        name--;
    return name;
}

static inline bool same_file(const char *a, const char *b)
{
    file_identity first, second;
    return identify_file(a, &first) && identify_file(b, &second) && first.device == second.device &&
           first.number == second.number;
}

/* Temporary files and folders are named by this, the process's number, a dash and a count. */
#define TEMPORARY_PREFIX ".sepglow-"

#endif
