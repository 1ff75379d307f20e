/* SPDX-License-Identifier: MIT */

/* Bakes frames on the CPU, from the image files of their textures. */

/* With no GL to ask, nearest filtering comes only from the style. */
uint32_t filterOf(Texture2D *texture)
{
    return texture->hasMipmaps() ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
}

/* Bytes to a pixel: 1 for grey, 2 for grey and alpha, 3 for RGB, 4 for RGBA, or else 0. */
int channelsOf(Image &image)
{
#if SEPGLOW_COCOS_4
    const Format format = image.getPixelFormat();
#else
    const Format format = image.getRenderFormat();
#endif
    const Format formats[] = {Format::I8, Format::AI88, Format::RGB888, Format::RGBA8888};
    return static_cast<int>(std::find(formats, formats + 4, format) - formats + 1) % 5;
}

/* Draws frames into pages. It keeps the last image file that it read. */
class FrameRenderer
{
  public:
    bool render(const Style &style, const Art &art, const sepglow_atlas_frame &place, Image &page)
    {
        if (!load(art.texture) || !cutOut(art))
            return false;
        sepglow_pixels sprite, result;
        sepglow_pixels_init(&sprite, sizeof sprite);
        sprite.premultiplied = _image->hasPremultipliedAlpha();
        sprite.width = art.rect.width;
        sprite.height = art.rect.height;
        sprite.untrimmed = art.untrimmed;
        sprite.data = _upright.data();
        sepglow_pixels_init(&result, sizeof result);
        result.premultiplied = 1;
        result.width = place.width;
        result.height = place.height;
        result.stride = static_cast<size_t>(4) * page.getWidth();
        result.data = page.getData() + result.stride * place.y + static_cast<size_t>(4) * place.x;
        sepglow_error error;
        return !sepglow_style_render(style.get(), &sprite, place.left, place.top, &result,
                                     &error) ||
               fail(error.message);
    }

  private:
    bool load(Texture2D *texture)
    {
        if (texture == _texture)
            return true;
        _texture = texture;
        _image.weakAssign(new Image);
        const std::string path = texture->getPath();
        if (path.empty())
            return fail("with no GL, only a texture that was loaded from a file can be baked");
        return (_image->initWithImageFile(path) && channelsOf(*_image)) ||
               fail(path + " cannot be read as 8-bit pixels; with no GL, use a PNG");
    }

    bool cutOut(const Art &art)
    {
        const sepglow_rect &rect = art.rect;
        if (rect.x < 0 || rect.y < 0 ||
            rect.x + (art.rotated ? rect.height : rect.width) > _image->getWidth() ||
            rect.y + (art.rotated ? rect.width : rect.height) > _image->getHeight())
            return fail("a frame reaches outside " + art.texture->getPath());
        const int channels = channelsOf(*_image), step = channels > 2 ? 1 : 0;
        _upright.resize(static_cast<size_t>(4) * rect.width * rect.height);
        uint8_t *to = _upright.data();
        for (int y = 0; y < rect.height; y++) {
            for (int x = 0; x < rect.width; x++, to += 4) {
                size_t column = rect.x + (art.rotated ? rect.height - 1 - y : x);
                size_t row = rect.y + (art.rotated ? x : y);
                const uint8_t *from =
                    _image->getData() + (row * _image->getWidth() + column) * channels;
                for (int i = 0; i < 3; i++)
                    to[i] = from[i * step];
                to[3] = channels % 2 ? 255 : from[channels - 1];
            }
        }
        return true;
    }

    Texture2D *_texture = nullptr;
    RefPtr<Image> _image;
    std::vector<uint8_t> _upright;
};

/* Returns a place for each frame, or none on failure. */
std::vector<Place> fillPages(const Style &style, const std::vector<Art> &frames, uint32_t filter)
{
    /* The core packs bare sprites as large as the pictures. Planning reads no texture. */
    std::vector<sepglow_sprite> boxes(frames.size());
    std::vector<sepglow_item> items(frames.size());
    sepglow_error error;
    for (size_t i = 0; i < frames.size(); i++) {
        sepglow_rect bounds;
        if (sepglow_style_bounds(style.get(), frames[i].rect.width, frames[i].rect.height, &bounds,
                                 &error)) {
            fail(error.message);
            return {};
        }
        sepglow_sprite_init(&boxes[i], sizeof boxes[i]);
        boxes[i].texture = 1;
        boxes[i].texture_width = boxes[i].texture_height = SEPGLOW_MAX_PIXELS_SIDE;
        boxes[i].width = bounds.width;
        boxes[i].height = bounds.height;
        boxes[i].filter = SEPGLOW_FILTER_NEAREST; /* so that it gets no margin */
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].sprite = &boxes[i];
        items[i].transform[4] = rectOf(bounds).origin.x;
        items[i].transform[5] = rectOf(bounds).origin.y;
    }

    FrameRenderer renderer;
    std::vector<Place> places;
    std::vector<sepglow_atlas_frame> found(frames.size());
    sepglow_atlas atlas = pageSettings(filter);
    for (size_t first = 0; first < frames.size(); first += atlas.fitted) {
        if (sepglow_atlas_plan(&atlas, &items[first], items.size() - first, found.data(), &error)) {
            fail(error.message);
            return {};
        }
        RefPtr<Image> image = makeClearImage(atlas);
        for (size_t i = 0; i < atlas.fitted; i++)
            if (!renderer.render(style, frames[first + i], found[i], *image))
                return {};
        Texture2D *page = makePage(image);
        finishPage(page, image, filter);
        for (size_t i = 0; i < atlas.fitted; i++)
            places.push_back({page, found[i]});
    }
    return places;
}
