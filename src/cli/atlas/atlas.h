/*
 * An atlas or bitmap font, apart from its format. A format reads its document into frames and
 * pages, the layout gives each frame a new place, and the format then edits the same document, so
 * that whatever it does not know passes through.
 */
#ifndef ATLAS_ATLAS_H
#define ATLAS_ATLAS_H

#include "cli/cli.h"

enum { MAX_DATA_MIB = 64, MAX_FRAMES = 65536, MAX_PAGES = 1024 };

/* JSON values, XML tags and attributes, or lines of text. Each takes 100 bytes or so to hold. */
enum { MAX_ITEMS = 64 * MAX_FRAMES };

enum { ACROSS, DOWN, AXES };

typedef struct atlas atlas;

typedef struct atlas_format {
    void (*read)(atlas *a, char *text);
    void (*write)(atlas *a);               /* with put_bytes() and put_line() */
    void (*free_document)(void *document); /* or NULL */
} atlas_format;

extern const atlas_format json_format, xml_format, gdx_format, font_text_format, font_binary_format;

/* The part of a nine-slice that stretches along one axis, in old pixels. */
typedef struct frame_middle {
    int start, length; /* within the art; a length of 0 means that this axis does not stretch */
    int added;         /* by how much it is widened */
    int lost[2];       /* how much of it then goes to the first border, and to the last */
} frame_middle;

typedef struct atlas_frame {
    const char *name;
    void *node; /* the format's own */
    size_t page;
    sepglow_rect area; /* its corner on the page, and its upright size */
    int turns;         /* the quarter turns, clockwise, with which it is stored */
    /* Where the area lies in the untrimmed sprite, y down, and that sprite's size. For a glyph,
     * that is the box of its advance and the line's height. */
    double left, top, full_width, full_height;
    bool nine_slice;
    bool untrim; /* the trimmed margins must come back */
    bool marked; /* a nine-patch: its outermost pixels are markers, not art */
    frame_middle middle[AXES];

    bool plain;       /* it gets no effects */
    const char *font; /* the font whose page it holds, which makes it plain and unscaled; or NULL */

    /* From the picture. */
    float peak_alpha; /* the greatest, 0 to 1, of its whole animation */
    sepglow_rect ink; /* of a glyph: its own inked columns, and the rows that any glyph inks */

    /* From the layout. It is stored upright. */
    int pad, scale;    /* the pad is in old pixels, and is 0 if the frame is plain or empty */
    sepglow_rect span; /* of fills and linear ramps, from the corner of the art; may be empty */
    size_t new_page;
    sepglow_rect place;
} atlas_frame;

/* A file that a data file names, and how that name differs from the file's own. */
typedef struct named_file {
    const char *path;   /* NULL if there is none */
    const char *query;  /* NULL unless the name is a URL; then its end, such as ?v=3, or empty */
    const char *suffix; /* what the engine adds to the name, such as -hd; or NULL */
} named_file;

typedef struct atlas_page {
    const char *name; /* as the data file has it; may be empty */
    void *node;
    int width, height; /* as the data file has them, or 0 */
    bool premultiplied;
    bool states_alpha;  /* the data file says whether it is premultiplied */
    bool power_of_two;  /* the engine needs such sides, to make mipmaps or to repeat it */
    bool ignores_alpha; /* the data file says that the picture's alpha holds nothing */

    /* From the picture. */
    named_file file;
    bool is_guessed; /* it is not the one that the data file names */
    bool is_webp;
    bool is_coverage; /* its grey stands for the alpha of white glyphs */
} atlas_page;

/* An old page becomes one new page, or several in a row. */
typedef struct new_page {
    const char *file; /* in the output folder */
    const char *name; /* of that file, as the new data file spells it */
    size_t source;
    int width, height;
    bool premultiplied;
    atlas_frame **frames; /* in the data file's order */
    size_t frame_count;
    atlas_frame **cells; /* one frame for each different picture, with equal sizes together */
    size_t cell_count;
} new_page;

struct atlas {
    const atlas_format *format;
    size_t size; /* of the text that the format reads */
    void *document;
    void *first_record; /* of a font in JSON, whose tree has no such order */
    atlas_frame *frames;
    size_t frame_count;
    atlas_page *pages;
    size_t page_count;
    /* The other data files that the engine loads along with this one. Writing uses these names. */
    const char **related;
    size_t related_count;

    /* What the format and its readers allow. */
    bool is_font, many_pages, records_premultiplied;
    bool ignores_trim_at_full_size;
    bool even_names;          /* the names of all its pages must have one length */
    bool often_premultiplied; /* even where the data file does not say so */
    const char *deaf_engines; /* those that ignore the record of premultiplied pages; or NULL */

    size_t unpivoted; /* from writing: the frames that grew, with no pivot to keep them in place */

    int pad, scale;     /* of the frames that get effects; the pad is in old pixels */
    int letter_spacing; /* in old pixels, added to each glyph's advance */
    new_page *new_pages;
    size_t new_page_count;

    /* The new data file, with a NUL after it. */
    char *output;
    size_t output_size, output_room;

    /* The first failure stays. Reading may go on after one, with values that are harmless. */
    bool failed;
    sepglow_error error;
    const char *current; /* the name of the frame being read, for messages */
    struct block *blocks;
};

/* ---- data.c ---- */

/* Reads a data file's bytes into a zeroed atlas, which needs free_atlas() even after a failure. */
bool parse_atlas(atlas *a, const char *bytes, size_t size);
bool load_atlas(atlas *a, const char *path);

/* Makes a->output. Text is in UTF-8. */
bool print_atlas(atlas *a);

/* ---- atlas.c ---- */

void free_atlas(atlas *a);

/* Records a failure, with the current frame's name before it. Returns false. */
PRINTF_LIKE(2) bool fail(atlas *a, const char *format, ...);

/* Ends the program if `memory` is NULL, so it is not for use once files are being written. */
void *must(void *memory);

/* Zeroed memory and text that last as long as the atlas. */
void *atlas_alloc(atlas *a, size_t count, size_t size);
PRINTF_LIKE(2) char *atlas_text(atlas *a, const char *format, ...);

/* These add to a->output. */
void put_bytes(atlas *a, const void *bytes, size_t size);
void put_line(atlas *a, const char *text);

/* Makes room for one more in an array of the atlas that holds `count`. */
void *make_room(atlas *a, void *array, size_t count, size_t size);

/* Each result is valid until the next call. */
atlas_page *add_page(atlas *a, const char *name, void *node);
atlas_frame *add_frame(atlas *a, const char *name, void *node);

/* Sets the area from x, y, width and height, and makes the frame untrimmed. */
void set_area(atlas *a, atlas_frame *f, const double box[4]);

/* Reads exactly `count` numbers, between commas and any braces. `text` is NULL if it is missing. */
void read_numbers(atlas *a, const char *key, const char *text, double *values, size_t count);
double read_number(atlas *a, const char *key, const char *text);
bool read_flag(atlas *a, const char *key, const char *text);

/* Numbers with `separator` between them. */
const char *number_text(atlas *a, const double *values, size_t count, const char *separator);

static inline bool is_empty(const atlas_frame *f)
{
    return f->area.width == 0 || f->area.height == 0;
}

/* Marks a nine-slice's middle. `borders` are left, right, top and bottom, within the art. */
void set_borders(atlas_frame *f, const double borders[4]);

/* The part of the upright area that gets the effects. If it is larger, the rest is clear. */
sepglow_rect art_of(const atlas_frame *f);

/* An old length of the frame plus so many pads, in new pixels. */
double grown(const atlas_frame *f, double length, int pads);

/* The same for a width or height, which takes in what a nine-slice's middle has gained. */
double grown_side(const atlas_frame *f, int axis, double length, int pads);

/* By how many old pixels a nine-slice's first (0) or last (1) border grows. */
int border_growth(const atlas_frame *f, int axis, int end);

/* A fraction of the untrimmed length, once that has grown at both ends. */
double moved_anchor(const atlas_frame *f, int axis, double anchor);

/* From hero.png, the length of hero. */
int stem_length(const char *name);

/* What follows the last slash or backslash. */
const char *file_name(const char *path);

#endif
