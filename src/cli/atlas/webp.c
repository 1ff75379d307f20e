#include "cli/atlas/webp.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

bool is_webp_file(const char *path)
{
    char start[12] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WEBP", 4) == 0;
}

/* The data needs WebPDataClear(), even after a failure. */
static bool read_whole(const char *path, WebPData *data, sepglow_error *error)
{
    WebPDataInit(data);
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(error, "cannot open: %s", strerror(errno));
    struct stat info;
    uint8_t *bytes = fstat(fileno(file), &info) == 0 ? WebPMalloc((size_t)info.st_size) : NULL;
    if (bytes)
        *data = (WebPData){bytes, fread(bytes, 1, (size_t)info.st_size, file)};
    bool done = (bytes && !ferror(file)) || refuse(error, "cannot read: %s", strerror(errno));
    fclose(file);
    return done;
}

static bool decode(WebPData data, sepglow_image *image, sepglow_error *error)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
        return refuse(error, "the WebP file's header is damaged");
    if (features.has_animation)
        return refuse(error, "it is an animated WebP file, and a page is one picture");
    if (sepglow_image_create(image, features.width, features.height, NULL, 1, error) != SEPGLOW_OK)
        return false;
    image->lacked_alpha = !features.has_alpha;
    int stride = 4 * image->width;
    return WebPDecodeRGBAInto(data.bytes, data.size, image->pixels,
                              (size_t)stride * (size_t)image->height, stride) ||
           refuse(error, "the WebP file is damaged or cut short");
}

bool load_webp(const char *path, sepglow_image *image, sepglow_error *error)
{
    WebPData data;
    bool done = read_whole(path, &data, error) && decode(data, image, error);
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

static bool add_chunks(WebPData picture, WebPData like, WebPData *whole)
{
    static const char *const kept[] = {"ICCP", "XMP "};
    WebPMux *old = WebPMuxCreate(&like, 0), *new = WebPMuxCreate(&picture, 0);
    bool done = new != NULL;
    WebPData chunk;
    for (size_t i = 0; done && old && i < LENGTH(kept); i++)
        if (WebPMuxGetChunk(old, kept[i], &chunk) == WEBP_MUX_OK)
            done = WebPMuxSetChunk(new, kept[i], &chunk, 0) == WEBP_MUX_OK;
    done = done && WebPMuxAssemble(new, whole) == WEBP_MUX_OK;
    WebPMuxDelete(old);
    WebPMuxDelete(new);
    return done;
}

bool write_webp(FILE *out, const sepglow_image *image, const char *like, sepglow_error *error)
{
    if (MAX(image->width, image->height) > WEBP_MAX_DIMENSION)
        return refuse(error, "WebP allows no side past %d: lower --max-size", WEBP_MAX_DIMENSION);
    WebPData old, whole = {0};
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    bool done = read_whole(like, &old, error);
    if (done &&
        !(encode(image, &writer) && add_chunks((WebPData){writer.mem, writer.size}, old, &whole)))
        done = refuse(error, "out of memory");
    if (done && fwrite(whole.bytes, whole.size, 1, out) != 1)
        done = refuse(error, "cannot write: %s", strerror(errno));
    WebPMemoryWriterClear(&writer);
    WebPDataClear(&old);
    WebPDataClear(&whole);
    return done;
}
