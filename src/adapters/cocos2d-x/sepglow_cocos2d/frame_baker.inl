/* SPDX-License-Identifier: MIT */

/* Finds the stack of a sprite's frame, which all sprites with that style share. */

class FrameBaker : public Baker
{
  public:
    using Baker::Baker;

    /* Whether the sprite is one rectangle of a texture that stays the same. */
    static bool suits(Sprite *sprite)
    {
        return sprite->*&OpenSprite::_renderMode == Sprite::RenderMode::QUAD &&
               !sprite->getTexture()->getAlphaTexture() && !isRenderTarget(sprite->getTexture());
    }

    bool bake(Sprite *sprite, const Mat4 &transform, const Color3B &foreground)
    {
        /* The quad has the trimming and the stretch. The flips are in its texture coordinates. */
        const V3F_C4B_T2F_Quad &quad = sprite->*&OpenSprite::_quad;
        Vec3 start = quad.tl.vertices, end = quad.br.vertices;
        if (cull(Rect(start.x, end.y, end.x - start.x, start.y - end.y), transform))
            return true;
        if (sprite->isFlippedX())
            std::swap(start.x, end.x);
        if (sprite->isFlippedY())
            std::swap(start.y, end.y);
        const float pixels = CC_CONTENT_SCALE_FACTOR();
        const Rect &rect = sprite->getTextureRect();
        const Art art(sprite->getTexture(), Rect(rect.origin * pixels, rect.size * pixels),
                      sprite->isTextureRectRotated(),
                      sprite->*&OpenSprite::_unflippedOffsetPositionFromCenter * pixels,
                      sprite->*&OpenSprite::_originalContentSize * pixels);
        place = Mat4::IDENTITY;
        place.m[0] = (end.x - start.x) / static_cast<float>(art.rect.width);
        place.m[5] = (end.y - start.y) / static_cast<float>(art.rect.height);
        place.m[12] = start.x;
        place.m[13] = start.y;

        if (_refreshes != _settings.refreshes)
            forgetFrames([&](int64_t texture, const std::shared_ptr<Stack> &) {
                return texture == numberOf(art.texture);
            });
        _refreshes = _settings.refreshes;
        updateStyle(foreground, 0);
        stack = findFrame(sprite, art);
        if (needsOtherFields() && _settings.bakes->style != _settings.style) {
            _settings.bakes = std::make_shared<Bakes>(_settings.style);
            stack = findFrame(sprite, art);
        }
        return isUsable();
    }

  private:
    std::shared_ptr<Stack> findFrame(Sprite *sprite, const Art &art)
    {
        /* The blend function tells the truth about alpha where the texture's mark does not. */
        const bool premultiplied = sprite->getBlendFunc() == BlendFunc::ALPHA_PREMULTIPLIED ||
                                   (sprite->getBlendFunc() != BlendFunc::ALPHA_NON_PREMULTIPLIED &&
                                    art.texture->hasPremultipliedAlpha());
        const sepglow_rect &at = art.rect, &all = art.untrimmed;
        auto &found =
            _settings.bakes->frames[{{numberOf(art.texture), at.x, at.y, at.width, at.height, all.x,
                                      all.y, all.width, all.height, art.rotated, premultiplied}}];
        if (!found || found->isLost()) {
            sepglow_sprite source = spriteOf(art);
            source.premultiplied = premultiplied;
            source.filter = filterOf(art.texture);
            found = std::make_shared<Stack>();
            found->bake(_settings.bakes->style, source);
#if !CC_ENABLE_SCRIPT_BINDING
            found->source = art.texture;
#endif
        }
        found->lastShown = getFrameNumber();
        return found;
    }
};
