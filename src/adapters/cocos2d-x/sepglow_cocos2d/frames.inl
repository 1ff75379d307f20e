/* SPDX-License-Identifier: MIT */

/* The public calls for baked frames. */

namespace detail
{

/* The insets that the border of a .9.png marks, or an empty rectangle. */
Rect patchOf(SpriteFrame *frame)
{
    /* The texture keeps them, and tells only this class, which then cuts the border off. */
    ui::Scale9Sprite probe;
    probe.initWithSpriteFrame(frame, Rect::ZERO);
    return probe.getTextureRect().size.equals(frame->getRect().size) ? Rect::ZERO
                                                                     : probe.getCapInsets();
}

/* A frame to bake. */
struct Source {
    SpriteFrame *frame;
    Rect patch;

    /* In pixels, without the border of a .9.png. */
    Size sizeLessBorder(const Size &pixels) const
    {
        return patch.equals(Rect::ZERO) ? pixels : pixels - Size(2, 2);
    }

    Art art() const
    {
        const Rect &rect = frame->getRectInPixels();
        const Size size = sizeLessBorder(rect.size);
        return Art(frame->getTexture(), Rect(rect.origin + Vec2(rect.size - size) / 2, size),
                   frame->isRotated(), frame->getOffsetInPixels(),
                   sizeLessBorder(frame->getOriginalSizeInPixels()));
    }

    SpriteFrame *frameAt(const Place &place) const
    {
        /* An offset is that of the rectangle's centre, y up. */
        const sepglow_atlas_frame &at = place.frame;
        const Rect grown = rectOf({at.left, at.top, at.width, at.height});
        const Size size = sizeLessBorder(frame->getRectInPixels().size);
        const Vec2 moved(grown.getMidX() - size.width / 2, size.height / 2 - grown.getMidY());
        auto baked = new BakedFrame;
        baked->autorelease();
        baked->initWithTexture(place.page, rectOf({at.x, at.y, at.width, at.height}), false,
                               frame->getOffsetInPixels() + moved,
                               sizeLessBorder(frame->getOriginalSizeInPixels()));
        baked->setAnchorPoint(frame->getAnchorPoint());
        baked->patch = patch;
        if (frame->hasCenterRect()) {
            Rect center = CC_RECT_POINTS_TO_PIXELS(frame->getCenterRect());
            baked->setCenterRectInPixels(Rect(center.origin - grown.origin, center.size));
        }
        return baked;
    }
};

bool canBake(SpriteFrame *frame)
{
    if (!frame->getTexture())
        return fail("a frame has no texture");
    if (frame->hasPolygonInfo())
        return fail("a polygon frame's rectangle may hold parts of other frames; pack the sheet as "
                    "rectangles, or use setEffect()");
    return !frame->getTexture()->getAlphaTexture() ||
           fail("an ETC1 texture keeps its alpha in a second one; use setEffect()");
}

} // namespace detail

Vector<SpriteFrame *> bakeFrames(const Vector<SpriteFrame *> &frames, const std::string &text)
{
    Stage::start();
    Style style = parseStyle(text);
    if (!style || !std::all_of(frames.begin(), frames.end(), canBake))
        return {};
    /* A frame has as many pixels to a point as all other art, so a finer picture would be wasted.
     */
    sepglow_style_set(style.get(), 0, "scale", "1", nullptr);

    /* A texture has one filter, so frames share pages only with those that have the same. */
    std::vector<Source> sources;
    std::vector<uint32_t> filters;
    std::map<uint32_t, std::vector<Art>> artByFilter;
    for (SpriteFrame *frame : frames) {
        sources.push_back({frame, patchOf(frame)});
        filters.push_back(asksForNearest(style) ? uint32_t{SEPGLOW_FILTER_NEAREST}
                                                : filterOf(frame->getTexture()));
        artByFilter[filters.back()].push_back(sources.back().art());
    }
    std::map<uint32_t, std::vector<Place>> places;
    for (const auto &group : artByFilter)
        if ((places[group.first] = fillPages(style, group.second, group.first)).empty())
            return {};

    Vector<SpriteFrame *> baked;
    std::map<uint32_t, size_t> taken;
    for (size_t i = 0; i < sources.size(); i++)
        baked.pushBack(sources[i].frameAt(places[filters[i]][taken[filters[i]]++]));
    return baked;
}

SpriteFrame *bakeFrame(SpriteFrame *frame, const std::string &style)
{
    if (!frame) {
        fail("there is no frame to bake");
        return nullptr;
    }
    auto baked = bakeFrames(Vector<SpriteFrame *>{frame}, style);
    return baked.empty() ? nullptr : baked.front();
}

bool bakeSheet(const std::string &plist, const std::string &style, const std::string &prefix)
{
    if (prefix.empty())
        return fail("a sheet's baked frames need a prefix, to tell them from the plain ones");
    ValueMap sheet = FileUtils::getInstance()->getValueMapFromFile(plist);
    if (sheet["frames"].getType() != Value::Type::MAP)
        return fail(plist + " is missing, or is not a sprite sheet");

    auto cache = SpriteFrameCache::getInstance();
    cache->addSpriteFramesWithFile(plist);
    ValueMap &entries = sheet["frames"].asValueMap();
    Vector<SpriteFrame *> frames;
    for (const auto &entry : entries) {
        SpriteFrame *frame = cache->getSpriteFrameByName(entry.first);
        if (!frame)
            return fail("the texture of " + plist + " could not be loaded");
        frames.pushBack(frame);
    }

    auto baked = bakeFrames(frames, style);
    auto entry = entries.begin();
    for (SpriteFrame *frame : baked) {
        cache->addSpriteFrame(frame, prefix + entry->first);
        const Value &aliases = (entry++)->second.asValueMap()["aliases"];
        if (aliases.getType() == Value::Type::VECTOR)
            for (const Value &alias : aliases.asValueVector())
                cache->addSpriteFrame(frame, prefix + alias.asString());
    }
    return baked.size() == frames.size();
}
