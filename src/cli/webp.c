#include "cli/webp.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { HEADER_SIZE = 12 };

static bool is_webp_header(const uint8_t *head)
{
    return memcmp(head, "RIFF", 4) == 0 && memcmp(head + 8, "WEBP", 4) == 0;
}

bool is_webp_file(const char *path)
{
    uint8_t head[HEADER_SIZE];
    FILE *file = is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool whole = fread(head, sizeof head, 1, file) == 1;
    fclose(file);
    return whole && is_webp_header(head);
}

/* Reads as much as the file's header says that it holds. The data needs WebPDataClear() either way.
 */
static bool read_whole(FILE *stream, WebPData *data, sepglow_error *error)
{
    uint8_t head[HEADER_SIZE];
    WebPDataInit(data);
    if (fread(head, sizeof head, 1, stream) != 1 || !is_webp_header(head))
        return refuse(error, "not a PNG or WebP file");
    uint64_t size =
        8 + ((uint64_t)(head[4] | head[5] << 8 | head[6] << 16) | (uint64_t)head[7] << 24);
    if (size < sizeof head || size > (uint64_t)8 * SEPGLOW_MAX_IMAGE_PIXELS)
        return refuse(error, "the WebP file's header is damaged");
    uint8_t *bytes = WebPMalloc((size_t)size);
    if (!bytes)
        return refuse(error, "out of memory");
    memcpy(bytes, head, sizeof head);
    *data = (WebPData){
        bytes, sizeof head + fread(bytes + sizeof head, 1, (size_t)size - sizeof head, stream)};
    return !ferror(stream) || refuse(error, "cannot read: %s", strerror(errno));
}

static bool decode(WebPData data, sepglow_image *image, sepglow_error *error)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
        return refuse(error, "the WebP file's header is damaged");
    if (features.has_animation)
        return refuse(error, "it is an animated WebP file: save it as an animated PNG");
    if (sepglow_image_create(image, features.width, features.height, NULL, 1, error) != SEPGLOW_OK)
        return false;
    image->lacked_alpha = !features.has_alpha;
    int stride = 4 * image->width;
    return WebPDecodeRGBAInto(data.bytes, data.size, image->pixels,
                              (size_t)stride * (size_t)image->height, stride) ||
           refuse(error, "the WebP file is damaged or cut short");
}

bool read_webp(FILE *stream, sepglow_image *image, sepglow_error *error)
{
    WebPData data;
    bool done = read_whole(stream, &data, error) && decode(data, image, error);
    WebPDataClear(&data);
    return done;
}

static bool encode(const sepglow_image *image, WebPMemoryWriter *writer)
{
    /* Of 9. Further effort takes several times as long, for a few percent. */
    enum { EFFORT = 3 };
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, EFFORT) ||
        !WebPPictureInit(&picture))
        return false;
    config.exact = 1; /* keeps the colour of clear pixels: the bleed, and additive art */
    picture.use_argb = 1;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = writer;
    bool done = WebPPictureImportRGBA(&picture, image->pixels, 4 * image->width) &&
                WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return done;
}

static bool add_chunks(WebPData picture, WebPData like, bool is_marked, WebPData *whole)
{
    static const char *const kept[] = {"ICCP", "XMP "};
    WebPMux *old = WebPMuxCreate(&like, 0), *new = WebPMuxCreate(&picture, 0);
    bool done = new != NULL;
    WebPData chunk;
    for (size_t i = 0; done && old && i < LENGTH(kept); i++)
        if (WebPMuxGetChunk(old, kept[i], &chunk) == WEBP_MUX_OK)
            done = WebPMuxSetChunk(new, kept[i], &chunk, 0) == WEBP_MUX_OK;
    if (done && is_marked)
        done = WebPMuxSetChunk(new, VARIANT_CHUNK, &(WebPData){(const uint8_t *)"\0", 2}, 0) ==
               WEBP_MUX_OK;
    done = done && WebPMuxAssemble(new, whole) == WEBP_MUX_OK;
    WebPMuxDelete(old);
    WebPMuxDelete(new);
    return done;
}

bool write_webp(FILE *out, const sepglow_image *image, const char *like, bool is_marked,
                sepglow_error *error)
{
    if (MAX(image->width, image->height) > WEBP_MAX_DIMENSION)
        return refuse(error, "WebP allows no side past %d", WEBP_MAX_DIMENSION);
    FILE *source = fopen(like, "rb");
    if (!source)
        return refuse(error, "cannot open %s: %s", like, strerror(errno));
    WebPData old, whole = {0};
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    bool done = read_whole(source, &old, error);
    fclose(source);
    if (done && !(encode(image, &writer) &&
                  add_chunks((WebPData){writer.mem, writer.size}, old, is_marked, &whole)))
        done = refuse(error, "out of memory");
    if (done && fwrite(whole.bytes, whole.size, 1, out) != 1)
        done = refuse(error, "cannot write: %s", strerror(errno));
    WebPMemoryWriterClear(&writer);
    WebPDataClear(&old);
    WebPDataClear(&whole);
    return done;
}
