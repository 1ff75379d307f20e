/* What the formats share: memory, failures, numbers, and the arithmetic of growing. */
#include "cli/atlas/atlas.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Far past any page, and small enough that sums and multiples fit an int. */
static const double largest_number = 1e7;

struct block {
    struct block *next;
    max_align_t data[];
};

void *must(void *memory)
{
    if (!memory)
        exit(report(EXIT_FAILED, "out of memory"));
    return memory;
}

void *atlas_alloc(atlas *a, size_t count, size_t size)
{
    struct block *block = must(calloc(1, sizeof *block + count * size));
    block->next = a->blocks;
    a->blocks = block;
    return block->data;
}

char *atlas_text(atlas *a, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = atlas_alloc(a, size, 1);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

void put_bytes(atlas *a, const void *bytes, size_t size)
{
    if (a->output_size + size >= a->output_room) {
        a->output_room = 2 * (a->output_size + size) + 1;
        a->output = must(realloc(a->output, a->output_room));
    }
    memcpy(a->output + a->output_size, bytes, size);
    a->output_size += size;
    a->output[a->output_size] = '\0';
}

void put_line(atlas *a, const char *text)
{
    put_bytes(a, text, strlen(text));
    put_bytes(a, "\n", 1);
}

void free_atlas(atlas *a)
{
    free(a->output);
    if (a->document && a->format->free_document)
        a->format->free_document(a->document);
    while (a->blocks) {
        struct block *next = a->blocks->next;
        free(a->blocks);
        a->blocks = next;
    }
}

bool fail(atlas *a, const char *format, ...)
{
    if (a->failed)
        return false;
    a->failed = true;
    char *message = a->error.message;
    size_t room = sizeof a->error.message;
    size_t used = a->current ? (size_t)snprintf(message, room, "frame '%.120s': ", a->current) : 0;
    va_list args;
    va_start(args, format);
    vsnprintf(message + used, room - used, format, args);
    va_end(args);
    return false;
}

void *make_room(atlas *a, void *array, size_t count, size_t size)
{
    if (count == 0)
        return atlas_alloc(a, 1, size);
    bool full = (count & (count - 1)) == 0;
    return full ? memcpy(atlas_alloc(a, 2 * count, size), array, count * size) : array;
}

atlas_page *add_page(atlas *a, const char *name, void *node)
{
    a->current = NULL;
    if (a->page_count == MAX_PAGES)
        fail(a, "it has too many pages: the limit is %d", MAX_PAGES);
    a->pages = make_room(a, a->pages, a->page_count, sizeof *a->pages);
    a->pages[a->page_count] = (atlas_page){.name = name ? name : "", .node = node};
    return &a->pages[a->page_count++];
}

atlas_frame *add_frame(atlas *a, const char *name, void *node)
{
    a->current = NULL;
    if (a->frame_count == MAX_FRAMES)
        fail(a, "it has too many frames: the limit is %d", MAX_FRAMES);
    a->current = name ? name : atlas_text(a, "number %zu", a->frame_count + 1);
    a->frames = make_room(a, a->frames, a->frame_count, sizeof *a->frames);
    a->frames[a->frame_count] =
        (atlas_frame){.name = a->current, .node = node, .page = a->page_count - 1};
    return &a->frames[a->frame_count++];
}

void set_area(atlas *a, atlas_frame *f, const double box[4])
{
    for (int i = 0; i < 4; i++)
        if (box[i] != floor(box[i]))
            fail(a, "its rectangle holds %g, which is not a whole number of pixels", box[i]);
    if (box[2] < 0 || box[3] < 0)
        fail(a, "its size, %g x %g, is negative", box[2], box[3]);
    f->area = (sepglow_rect){(int)box[0], (int)box[1], (int)box[2], (int)box[3]};
    f->full_width = box[2];
    f->full_height = box[3];
}

void read_numbers(atlas *a, const char *key, const char *text, double *values, size_t count)
{
    const char *at = text;
    for (size_t i = 0; at && i < count; i++) {
        const char *start = at + strspn(at, "{ \t\n");
        char *end;
        values[i] = strtod(start, &end);
        at = end + strspn(end, "} \t\n");
        bool good = end > start && fabs(values[i]) <= largest_number;
        at = good && *at == (i + 1 < count ? ',' : '\0') ? at + 1 : NULL;
    }
    if (at)
        return;
    memset(values, 0, count * sizeof *values);
    if (!text)
        fail(a, "'%s' is missing", key);
    else if (count == 1)
        fail(a, "'%s' must be a number of at most 7 digits, not '%.40s'", key, text);
    else
        fail(a, "'%s' must be %zu numbers of at most 7 digits, not '%.40s'", key, count, text);
}

double read_number(atlas *a, const char *key, const char *text)
{
    double value;
    read_numbers(a, key, text, &value, 1);
    return value;
}

bool read_flag(atlas *a, const char *key, const char *text)
{
    if (!text || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return false;
    return strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0 ||
           fail(a, "'%s' must be true or false, not '%.40s'", key, text);
}

const char *number_text(atlas *a, const double *values, size_t count, const char *separator)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(values[i]) <= largest_number))
            fail(a, "a number would grow to %g, past 7 digits", values[i]);
        text = atlas_text(a, "%s%s%.10g", text, i ? separator : "", values[i] + 0.0); /* not -0 */
    }
    return text;
}

sepglow_rect art_of(const atlas_frame *f)
{
    sepglow_rect r = f->area;
    if (f->marked)
        return (sepglow_rect){1, 1, r.width - 2, r.height - 2};
    if (f->untrim)
        return (sepglow_rect){(int)-f->left, (int)-f->top, (int)f->full_width, (int)f->full_height};
    return (sepglow_rect){0, 0, r.width, r.height};
}

void set_borders(atlas_frame *f, const double borders[4])
{
    sepglow_rect art = art_of(f);
    for (int axis = 0; axis < AXES; axis++, borders += 2) {
        double side = axis == ACROSS ? art.width : art.height;
        double start = fmax(ceil(borders[0]), 0), end = side - fmax(ceil(borders[1]), 0);
        if (start < end)
            f->middle[axis] = (frame_middle){.start = (int)start, .length = (int)(end - start)};
    }
}

double grown(const atlas_frame *f, double length, int pads)
{
    return (length + pads * f->pad) * f->scale;
}

double grown_side(const atlas_frame *f, int axis, double length, int pads)
{
    return grown(f, length + f->middle[axis].added, pads);
}

int border_growth(const atlas_frame *f, int axis, int end)
{
    return f->pad + f->middle[axis].lost[end];
}

double moved_anchor(const atlas_frame *f, int axis, double anchor)
{
    double length = (axis == ACROSS ? f->full_width : f->full_height) + f->middle[axis].added;
    double whole = grown(f, length, 2);
    return whole > 0 ? grown(f, anchor * length, 1) / whole : anchor;
}

int stem_length(const char *name)
{
    const char *dot = strrchr(file_name(name), '.');
    return (int)(dot ? (size_t)(dot - name) : strlen(name));
}

const char *file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}
