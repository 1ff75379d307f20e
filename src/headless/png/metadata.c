#include "headless/png/metadata.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_KEPT_TEXTS = 64 };

static sepglow_status grow_metadata(sepglow_image *image, size_t more, sepglow_error *error)
{
    size_t size = image->metadata ? image->metadata->size : 0;
    image_metadata *grown = realloc(image->metadata, sizeof *grown + size + more);
    if (!grown)
        return NO_MEMORY(error);
    if (!image->metadata)
        memset(grown, 0, sizeof *grown);
    image->metadata = grown;
    return SEPGLOW_OK;
}

sepglow_status add_warning(sepglow_image *image, const char *text, sepglow_error *error)
{
    TRY(grow_metadata(image, 0, error));
    char *warning = image->metadata->warning;
    size_t used = strlen(warning), room = sizeof image->metadata->warning - used;
    if (!strstr(warning, text) && strlen(text) + 2 < room)
        snprintf(warning + used, room, "%s%s", used ? "; " : "", text);
    return SEPGLOW_OK;
}

sepglow_status warn_of_damage(sepglow_image *image, raw_chunk chunk, sepglow_error *error)
{
    char text[64];
    snprintf(text, sizeof text, "its damaged %.4s chunk was dropped", chunk.name);
    return add_warning(image, text, error);
}

static bool chunk_holds(raw_chunk chunk, const char *text)
{
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= chunk.size; at++)
        if (memcmp(chunk.data + at, text, length) == 0)
            return true;
    return false;
}

/* Other text, such as the software and the time, would be untrue of the result. */
static bool is_credit(raw_chunk chunk)
{
    static const char *const keywords[] = {"Author",     "Artist",  "Copyright",
                                           "Disclaimer", "Licence", "License"};
    if (!chunk.size || !memchr(chunk.data, '\0', chunk.size))
        return false;
    const char *keyword = (const char *)chunk.data;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (strcasecmp(keyword, keywords[i]) == 0)
            return true;
    /* Adobe's programs write credits nowhere else. */
    return strcmp(keyword, "XML:com.adobe.xmp") == 0 &&
           (chunk_holds(chunk, "dc:rights") || chunk_holds(chunk, "dc:creator"));
}

static sepglow_status see_if_accepted(libpng_job *p, void *user)
{
    png_read_info(p->png, p->info);
    *(bool *)user =
        png_get_valid(p->png, p->info, ~0u) || png_get_text(p->png, p->info, NULL, NULL);
    return SEPGLOW_OK;
}

/* libpng knows each chunk's rules, so it is shown the chunk in a picture of the kind we write. */
static sepglow_status judge_chunk(raw_chunk chunk, bool *sound, sepglow_error *error)
{
    *sound = false;
    if (is_chunk(chunk, "cICP")) { /* too new for it */
        *sound = chunk.size == 4;
        return SEPGLOW_OK;
    }
    static const uint8_t header[13] = {0, 0, 0, 1, 0, 0, 0, 1, 8, PNG_COLOR_TYPE_RGBA};
    raw_chunk file[] = {{"IHDR", header, sizeof header}, chunk, {"IDAT", header, 1}};
    sepglow_status status = run_libpng_on(file, COUNT_OF(file), see_if_accepted, sound, NULL);
    return status == SEPGLOW_ERROR_MEMORY ? NO_MEMORY(error) : SEPGLOW_OK;
}

static int count_kept(const sepglow_image *image, const char *names)
{
    int count = 0;
    raw_chunk kept;
    for (size_t at = 0; next_kept_chunk(image->metadata, &at, &kept);)
        count += is_chunk(kept, names);
    return count;
}

sepglow_status offer_chunk(libpng_job *p, sepglow_image *image, raw_chunk chunk)
{
    static const char texts[] = "tEXt zTXt iTXt";
    if (is_chunk(chunk, texts)) {
        if (!is_credit(chunk))
            return SEPGLOW_OK;
        if (count_kept(image, texts) == MAX_KEPT_TEXTS)
            return add_warning(image, "its credits after the 64th were dropped", p->error);
    } else {
        /* Of these, only the first of a kind counts, and only before the pixels. */
        if (!is_chunk(chunk, "pHYs gAMA cHRM sRGB iCCP cICP") || image->pixels ||
            count_kept(image, chunk.name))
            return SEPGLOW_OK;
        if (is_chunk(chunk, "iCCP") &&
            !(png_get_color_type(p->png, p->info) & PNG_COLOR_MASK_COLOR))
            return add_warning(image, "its grey ICC profile was dropped, as RGBA cannot have one",
                               p->error);
    }
    bool sound;
    TRY(judge_chunk(chunk, &sound, p->error));
    if (!sound)
        return warn_of_damage(image, chunk, p->error);

    TRY(grow_metadata(image, KEPT_HEADER + chunk.size, p->error));
    uint8_t *end = image->metadata->chunks + image->metadata->size;
    png_save_uint_32(end, (png_uint_32)chunk.size);
    memcpy(end + 4, chunk.name, 4);
    memcpy(end + KEPT_HEADER, chunk.data, chunk.size);
    image->metadata->size += KEPT_HEADER + chunk.size;
    return SEPGLOW_OK;
}
