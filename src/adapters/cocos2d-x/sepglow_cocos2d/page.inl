/* SPDX-License-Identifier: MIT */

/* Baked frames and their textures. */

/* Where a frame's finished picture lies. */
struct Place {
    Texture2D *page;
    sepglow_atlas_frame frame;
};

sepglow_atlas pageSettings(uint32_t filter)
{
    sepglow_atlas atlas;
    sepglow_atlas_init(&atlas, sizeof atlas);
    atlas.max_size = std::min(Configuration::getInstance()->getMaxTextureSize(), 4096);
    atlas.power_of_two = filter == SEPGLOW_FILTER_MIPMAP;
    atlas.mipmap_levels = atlas.power_of_two ? 3 : 0; /* frames stay apart down to an eighth */
    return atlas;
}

/* In 3.17, only an Image can mark a texture as premultiplied. */
RefPtr<Image> makeClearImage(const sepglow_atlas &page)
{
    std::vector<unsigned char> clear(static_cast<size_t>(4) * page.width * page.height);
    RefPtr<Image> image;
    image.weakAssign(new Image);
    image->initWithRawData(clear.data(), static_cast<ssize_t>(clear.size()), page.width,
                           page.height, 8, true);
    return image;
}

Texture2D *makePage(Image *image)
{
    auto texture = new Texture2D;
    texture->autorelease();
    texture->initWithImage(image, Format::RGBA8888);
    return texture;
}

/* `image` has the page's pixels, if the engine reloads textures after a lost context. */
void finishPage(Texture2D *page, Image *image, uint32_t filter)
{
#if CC_ENABLE_CACHE_TEXTURE_DATA
    VolatileTextureMgr::addImage(page, image);
#endif
    (void)image;
    if (filter == SEPGLOW_FILTER_NEAREST)
        page->setAliasTexParameters();
    if (filter != SEPGLOW_FILTER_MIPMAP)
        return;
    page->generateMipmap();
#if SEPGLOW_COCOS_4
    const auto clamp = backend::SamplerAddressMode::CLAMP_TO_EDGE;
    page->setTexParameters({backend::SamplerFilter::LINEAR,
                            backend::SamplerFilter::LINEAR_MIPMAP_LINEAR, clamp, clamp});
#else
    page->setTexParameters(
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE});
#endif
}

/* A frame whose picture reaches past its box, which the engine's nine-slices do not expect. */
class BakedFrame : public SpriteFrame
{
  public:
    static size_t count;
    Rect patch; /* the insets that a .9.png marks, in points */

    BakedFrame()
    {
        count++;
    }
    ~BakedFrame() override
    {
        count--;
    }

    /* Corrects the node, if it shows a baked frame as a nine-slice. */
    static void mend(Node *node)
    {
        auto sprite = dynamic_cast<Sprite *>(node);
        if (!sprite || sprite->*&OpenSprite::_renderMode != Sprite::RenderMode::SLICE9)
            return;
        auto frame = dynamic_cast<BakedFrame *>(sprite->*&OpenSprite::_spriteFrame);
        if (!frame || frame->getTexture() != sprite->getTexture())
            return;
        if (auto slices = dynamic_cast<ui::Scale9Sprite *>(sprite))
            frame->restorePatch(slices);
        frame->fitBorders(sprite, 0);
        frame->fitBorders(sprite, 1);
    }

  private:
    /* A Scale9Sprite ignores a frame's centre, and takes the middle third unless it is told. */
    void restorePatch(ui::Scale9Sprite *slices) const
    {
        const Vec2 third = getOriginalSize() / 3;
        if (!patch.equals(Rect::ZERO) && slices->getCapInsets().origin.fuzzyEquals(third, 1e-3F) &&
            !patch.origin.fuzzyEquals(third, 1e-3F))
            slices->setCapInsets(patch);
    }

    /*
     * If the borders of one axis are too large for the box, the engine squeezes them into it with
     * their effects, and then shifts them by the effects' reach. This squeezes each border until
     * its art fills half of the box, as that of a plain frame would.
     */
    void fitBorders(Sprite *sprite, int axis) const
    {
        auto along = [axis](const Vec2 &pair) { return axis ? pair.y : pair.x; };
        const Rect center = sprite->getCenterRectNormalized(); /* y down */
        const float size = along(sprite->getContentSize()), picture = along(getRect().size);
        float border[2] = {picture * along(center.origin),
                           picture * (1 - along(center.origin) - along(center.size))};
        if (size >= border[0] + border[1])
            return;
        if (axis ? !sprite->isFlippedY() : sprite->isFlippedX())
            std::swap(border[0], border[1]);
        const float before = -along(sprite->getOffsetPosition());
        const float after = picture - along(getOriginalSize()) - before;
        const float art[2] = {border[0] - before, border[1] - after};
        float squeeze[2] = {1, 1};
        for (int i = 0; i < 2; i++)
            if (art[0] + art[1] > size && art[i] > 0)
                squeeze[i] = size / 2 / art[i];
        const float cuts[4] = {-before * squeeze[0], art[0] * squeeze[0],
                               size - art[1] * squeeze[1], size + after * squeeze[1]};
        V3F_C4B_T2F *grid = sprite->getPolygonInfo().triangles.verts; /* 4 x 4, from bottom left */
        for (int i = 0; i < 16; i++)
            (axis ? grid[i].vertices.y : grid[i].vertices.x) = cuts[axis ? i / 4 : i % 4];
    }
};

size_t BakedFrame::count = 0;
