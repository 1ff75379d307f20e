/* SPDX-License-Identifier: MIT */

/* Draws a node with its effect, and bakes it again when it has changed. */

class Painter
{
  public:
    explicit Painter(Settings &settings) : _settings(settings)
    {
    }
    static Painter &of(Look &look)
    {
        return *look._painter;
    }

    /* `plain` queues the sprite's own drawing, which is kept if it `isCustom` or has a shader. */
    void drawSprite(Sprite *sprite, const Mat4 &transform, uint32_t flags, bool isCustom,
                    const std::function<void()> &plain)
    {
        if (!isOn() || !sprite->getTexture())
            return plain();
        const BlendFunc &blend = sprite->getBlendFunc();
        const bool drawsItself =
            _settings.showsSprite && (isCustom || !hasUsualShader(sprite) ||
                                      (blend != BlendFunc::ALPHA_PREMULTIPLIED &&
                                       blend != BlendFunc::ALPHA_NON_PREMULTIPLIED));
        const bool tintsAll = dynamic_cast<EffectSprite *>(sprite) != nullptr;
        const Color3B &color = sprite->getDisplayedColor();
        _foreground = tintsAll || drawsItself ? Color3B::WHITE : color;

        const bool isFrame = sprite->*&OpenSprite::_renderMode == Sprite::RenderMode::QUAD &&
                             !sprite->getTexture()->getAlphaTexture() &&
                             !isRenderTarget(sprite->getTexture());
        if (!(isFrame ? bakeFrame(sprite, transform) : bakeTwin(sprite, transform)))
            return plain();
        const Color4B tint(tintsAll ? color : Color3B::WHITE, sprite->getDisplayedOpacity());
        if (!drawsItself)
            return queue(sprite, transform, flags, tint, SEPGLOW_PART_ALL);
        queue(sprite, transform, flags, tint, SEPGLOW_PART_UNDER);
        plain();
        queue(sprite, transform, flags, tint, SEPGLOW_PART_OVER);
    }

    /* `plain` visits the node as if it had no effect. */
    void drawTree(Node *node, const Mat4 &parentTransform, uint32_t parentFlags, const Visit &plain)
    {
        const bool tintsAll = dynamic_cast<EffectNode *>(node) != nullptr;
        Color4B tint(tintsAll ? node->getDisplayedColor() : Color3B::WHITE,
                     node->getDisplayedOpacity());
        const bool onlyTints = tintsAll && tint != Color4B::WHITE && !isRehearsing;
        if (!isOn() && !onlyTints)
            return plain(parentTransform, parentFlags);
        if (!(node->*&OpenNode::isVisitableByVisitingCamera)())
            return;
        /* An opacity that does not reach all of the picture stays inside it. */
        const bool fades = node->isCascadeOpacityEnabled() || node->getChildrenCount() == 0;
        tint.a = fades || tintsAll ? tint.a : 255;

        node->getContentSize(); /* a label lays itself out, which moves its anchor */
        const uint32_t flags = (node->*&OpenNode::processParentFlags)(
            parentTransform, parentFlags | Node::FLAGS_TRANSFORM_DIRTY);
        const Mat4 transform = node->*&OpenNode::_modelViewTransform;
        _foreground = Color3B::WHITE;
        const bool ok = bakeTree(node, transform, fades && !tintsAll, [&] {
            plain(node->getParentToNodeTransform(), Node::FLAGS_DIRTY_MASK);
        });
        node->*&OpenNode::_transformUpdated = true; /* it holds the transforms of a capture */
        if (ok)
            queue(node, parentTransform * node->getNodeToParentTransform(), flags, tint,
                  SEPGLOW_PART_ALL);
        else
            plain(parentTransform, parentFlags);
    }

    /* Lets go of what was baked. */
    void reset()
    {
        _stack.reset();
        _twin.reset();
        _shown.reset();
    }

    static bool warmUp(const Style &style, Texture2D *texture)
    {
        sepglow_sprite sprite;
        sepglow_sprite_init(&sprite, sizeof sprite);
        sprite.texture = sprite.texture_width = sprite.texture_height = sprite.width =
            sprite.height = 1;
        sepglow_sprite captured = sprite;
        Capture::describe(captured);
        sprite.premultiplied = !texture || texture->hasPremultipliedAlpha();
        sprite.filter = texture ? filterOf(texture) : uint32_t{SEPGLOW_FILTER_LINEAR};
        sepglow_recipe none;
        sepglow_recipe_init(&none, sizeof none);
        sepglow_error error;
        bool ok = gpu.get(&error) &&
                  !sepglow_style_warm_up(gpu.context, style.get(), &sprite, &error) &&
                  !sepglow_style_warm_up(gpu.context, style.get(), nullptr, &error) &&
                  !sepglow_warm_up(gpu.context, &none, nullptr, &captured, &error);
        return ok || fail(error.message);
    }

    /* Call these as the scene's visit starts and ends. */
    static void startScene()
    {
        queuedByHand = queueOf(0).getSubQueue(RenderQueue::GLOBALZ_ZERO).size();
    }
    static void endScene()
    {
        queuedByHand = 0;
    }

    /* Memory is given back once it has been idle for a while, so that play does not thrash it. */
    static void tidy()
    {
        const unsigned second = 60;
        if (getFrameNumber() % (second / 2) == 0)
            sweep(10 * second, second);
    }

    static void trim()
    {
        gpu.needsTrim = true;
        sweep(0, 0);
    }

    static void endContext(bool lost)
    {
        gpu.end(lost);
        Batches::get().endContext();
        Capture::endContext();
        trim();
    }

    static sepglow_stats getStats()
    {
        sepglow_stats stats = {};
        if (gpu.context)
            sepglow_get_stats(gpu.context, &stats, sizeof stats);
        return stats;
    }

  private:
    static void sweep(unsigned framesOfStacks, unsigned framesOfScratch)
    {
        forgetFrames([=](int64_t, const std::shared_ptr<Stack> &stack) {
            return stack.use_count() == 1 && getFrameNumber() - stack->lastShown >= framesOfStacks;
        });
        Capture::sweep(framesOfScratch);
        if (gpu.needsTrim && getFrameNumber() - gpu.lastChange >= framesOfScratch) {
            sepglow_trim(gpu.context);
            gpu.needsTrim = false;
        }
    }

    bool isOn()
    {
        _settings.applyPaints();
        return _settings.style && _settings.strength > 0 && !isRehearsing;
    }

    /* The node's style, with the sprite's colour and the capture's resolution in it. */
    void updateShown(int resolution)
    {
        const bool isNew = !_shown || _version != _settings.version;
        if (!isNew && _shownForeground == _foreground && _resolution == resolution)
            return;
        _version = _settings.version;
        _shownForeground = _foreground;
        _resolution = resolution;
        _needsCheck = true;
        _shown = _settings.style ? _settings.style : parseStyle("sprite show");
        if (_foreground == Color3B::WHITE && !resolution)
            return;
        _shown = copyStyle(_shown);
        const Color4F color(_foreground);
        sepglow_style_option own = getOption(_shown, "foreground");
        const float mixed[] = {own.numbers[0] * color.r, own.numbers[1] * color.g,
                               own.numbers[2] * color.b, own.numbers[3]};
        sepglow_style_set_numbers(_shown.get(), 0, "foreground", mixed, 4, nullptr);
        const float scale = static_cast<float>(resolution);
        if (resolution)
            sepglow_style_set_numbers(_shown.get(), 0, "scale", &scale, 1, nullptr);
    }

    /* Whether a change of the style has left the stack behind. */
    bool needsOtherFields()
    {
        const bool needs = _needsCheck && (_stack->failed || !_stack->takes(_shown));
        _needsCheck = false;
        return needs;
    }

    /* Sets `_isCulled` for a rectangle of the node's, and returns it. */
    bool cull(const Rect &box, const Mat4 &transform)
    {
        const float reach = _settings.reach / CC_CONTENT_SCALE_FACTOR();
        Mat4 corner = transform;
        corner.translate(box.origin.x - reach, box.origin.y - reach, 0);
        _isCulled =
            box.size.width <= 0 || box.size.height <= 0 ||
            (CC_USE_CULLING && Camera::getVisitingCamera() &&
             !getRenderer()->checkVisibility(corner, box.size + Size(2 * reach, 2 * reach)));
        return _isCulled;
    }

    std::shared_ptr<Stack> findFrame(Sprite *sprite, const Art &art)
    {
        /* The blend function tells the truth about alpha where the texture's mark does not. */
        const bool premultiplied = sprite->getBlendFunc() == BlendFunc::ALPHA_PREMULTIPLIED ||
                                   (sprite->getBlendFunc() != BlendFunc::ALPHA_NON_PREMULTIPLIED &&
                                    art.texture->hasPremultipliedAlpha());
        const sepglow_rect &at = art.rect, &all = art.untrimmed;
        auto &stack =
            _settings.bakes->frames[{{numberOf(art.texture), at.x, at.y, at.width, at.height, all.x,
                                      all.y, all.width, all.height, art.rotated, premultiplied}}];
        if (!stack || stack->isLost()) {
            sepglow_sprite source = spriteOf(art);
            source.premultiplied = premultiplied;
            source.filter = filterOf(art.texture);
            stack = std::make_shared<Stack>();
            stack->bake(_settings.bakes->style, source);
#if !CC_ENABLE_SCRIPT_BINDING
            stack->source = art.texture;
#endif
        }
        stack->lastShown = getFrameNumber();
        return stack;
    }

    /* These three return false if the node cannot have its effect. */
    bool bakeFrame(Sprite *sprite, const Mat4 &transform)
    {
        /* The quad has the trimming and the stretch, but the flips are in its texture coordinates.
         */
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
        _place = Mat4::IDENTITY;
        _place.m[0] = (end.x - start.x) / static_cast<float>(art.rect.width);
        _place.m[5] = (end.y - start.y) / static_cast<float>(art.rect.height);
        _place.m[12] = start.x;
        _place.m[13] = start.y;

        if (_refreshes != _settings.refreshes)
            forgetFrames([&](int64_t texture, const std::shared_ptr<Stack> &) {
                return texture == numberOf(art.texture);
            });
        _refreshes = _settings.refreshes;
        updateShown(0);
        _twin.reset();
        _stack = findFrame(sprite, art);
        if (needsOtherFields() && _settings.bakes->style != _settings.style) {
            _settings.bakes = std::make_shared<Bakes>(_settings.style);
            _stack = findFrame(sprite, art);
        }
        return !_stack->failed || _settings.refuse(_stack->error.message);
    }

    /* A sprite that is not one rectangle of a steady texture is captured, from a white copy. */
    bool bakeTwin(Sprite *sprite, const Mat4 &transform)
    {
        Digest shape;
        shape.mixShape(sprite);
        if (!_twin)
            _stack.reset(); /* that of a frame is shared */
        if (!_twin || _twinShape != shape.value) {
            _twinShape = shape.value;
            _twin = Sprite::createWithTexture(sprite->getTexture());
            _twin->setContentSize(sprite->getContentSize());
            _twin->setPolygonInfo(sprite->getPolygonInfo());
            _twin->setAnchorPoint(Vec2::ZERO);
            _twin->setColor(Color3B::WHITE);
            if (sprite->getBlendFunc() == BlendFunc::ALPHA_PREMULTIPLIED)
                _twin->setBlendFunc(BlendFunc::ALPHA_PREMULTIPLIED);
        }
        return bakeTree(_twin, transform, false, [this] {
            _twin->visit(getRenderer(), Mat4::IDENTITY, Node::FLAGS_DIRTY_MASK);
        });
    }

    bool bakeTree(Node *node, const Mat4 &transform, bool liftsOpacity,
                  const std::function<void()> &visit)
    {
        const int resolution = chooseResolution(transform);
        bool isCurrent = _stack && !_stack->isLost() && _refreshes == _settings.refreshes &&
                         _wantedResolution == resolution;
        /* A node may be visited twice in a frame, before its capture has run. */
        const bool isQueued = _stack && !_stack->isLost() && _capturedIn == getFrameNumber();
        if (isCurrent && !isQueued) {
            updateShown(_resolution);
            isCurrent = !needsOtherFields();
        }
        if (isQueued || (isCurrent && _settings.cached))
            return cull(_box, transform) || !_stack->failed ||
                   _settings.refuse(_stack->error.message);

        const int opacity = liftsOpacity ? 255 : node->getDisplayedOpacity();
        const int passedOn = dynamic_cast<EffectNode *>(node) ? 255 : opacity;
        Survey survey(node, passedOn);
        /* Widgets and normalised positions are laid out only when they are visited. */
        if (survey.hasWidgets || survey.digest.value != _digest) {
            rehearse(visit, nullptr);
            survey = Survey(node, passedOn);
        }
        if (survey.hasScissor)
            return _settings.refuse(
                "a scissor cannot clip inside an effect; clip with a stencil there");
        if (survey.isBoundless)
            addScreen(node, transform, survey.cover.drawn);
        _box = survey.cover.drawn.rect();
        isCurrent &= survey.digest.value == _digest && (!survey.isRestless || _stack->failed);
        _digest = survey.digest.value;
        if (cull(_box, transform)) {
            _wantedResolution = isCurrent ? _wantedResolution : 0;
            return true;
        }
        if (isCurrent)
            return !_stack->failed || _settings.refuse(_stack->error.message);
        return capture(node, survey, resolution, liftsOpacity, visit);
    }

    /* What has no box of its own may draw anywhere in the node's, or else on the screen. */
    static void addScreen(Node *node, const Mat4 &transform, Extent &drawn)
    {
        Director *director = Director::getInstance();
        Rect box(Vec2::ZERO, node->getContentSize());
        if (box.size.equals(Size::ZERO))
            box = RectApplyTransform(Rect(director->getVisibleOrigin(), director->getVisibleSize()),
                                     transform.getInversed());
        drawn.add(box);
    }

    /* Pixels on screen to a pixel of the art, rounded up. A node that pulses keeps its largest. */
    int chooseResolution(const Mat4 &transform) const
    {
        GLView *view = Director::getInstance()->getOpenGLView();
        const float pixels = capturedPixels > 0 ? capturedPixels
                                                : std::max(view->getScaleX(), view->getScaleY()) *
                                                      static_cast<float>(view->getRetinaFactor());
        const float zoom = std::max(std::hypot(transform.m[0], transform.m[1]),
                                    std::hypot(transform.m[4], transform.m[5])) *
                           pixels / CC_CONTENT_SCALE_FACTOR();
        const int needed = zoom > 1 ? whole(std::ceil(std::min(zoom, 16.0F) - 0.01F)) : 1;
        return needed < _wantedResolution && 2 * needed > _wantedResolution ? _wantedResolution
                                                                            : needed;
    }

    bool capture(Node *node, const Survey &survey, int resolution, bool liftsOpacity,
                 const std::function<void()> &visit)
    {
        const float pixels = CC_CONTENT_SCALE_FACTOR();
        Mat4::createTranslation(survey.cover.corner.x, survey.cover.corner.y, 0, &_place);
        _place.scale(1 / pixels, -1 / pixels, 1);
        const Mat4 toDrawing = _place.getInversed();
        const Rect drawn = RectApplyTransform(_box, toDrawing);
        const float side = std::max(drawn.size.width, drawn.size.height) + 2;
        if (!(side <= Capture::longestSide()))
            return _settings.refuse("the node spans more pixels than a texture can");

        Shot shot;
        sepglow_drawing_init(&shot.drawing, sizeof shot.drawing);
        const float slack = 0.01F; /* for the rounding of transforms */
        const Vec2 low(std::floor(drawn.getMinX() + slack), std::floor(drawn.getMinY() + slack));
        const Vec2 high(std::ceil(drawn.getMaxX() - slack), std::ceil(drawn.getMaxY() - slack));
        shot.drawing.bounds = whole(Rect(low, Size(high - low)));
        shot.drawing.untrimmed = whole(RectApplyTransform(survey.cover.boxes.rect(), toDrawing));
        shot.drawing.filter = survey.findFilter();
        _wantedResolution = resolution;
        limitResolution(resolution, side);

        if (!_stack || _stack->isLost())
            _stack = std::make_shared<Stack>();
        _refreshes = _settings.refreshes;
        _capturedIn = getFrameNumber();
        _needsCheck = false;
        shot.node = node;
        shot.readsRenderTarget =
            std::any_of(survey.textures.begin(), survey.textures.end(), isRenderTarget);
        shot.liftsOpacity = liftsOpacity && node->getDisplayedOpacity() < 255;
        shot.stack = _stack;
        shot.style = _shown;
        shot.place = _place;
        shot.resolution = _resolution;
        Capture::queue(shot, visit);
        return true;
    }

    /* Settles on the finest resolution that the style allows, in a picture of a modest size. */
    void limitResolution(int wanted, float side)
    {
        const float modest = std::min(2048.0F, Capture::longestSide());
        int resolution = std::max(wanted, whole(std::ceil(getNumber(_settings.style, "scale"))));
        resolution = std::min(resolution, static_cast<int>(modest / side));
        if (getNumber(_settings.style, "pixel-art") != 0)
            resolution = 1;
        sepglow_rect bounds;
        do
            updateShown(std::max(resolution, 1));
        while (--resolution > 0 && sepglow_style_bounds(_shown.get(), 1, 1, &bounds, nullptr));
    }

    void queue(Node *node, const Mat4 &transform, uint32_t flags, const Color4B &tint,
               uint32_t part)
    {
        if (_isCulled || tint.a == 0)
            return;
        sepglow_stack_item item;
        sepglow_stack_item_init(&item, sizeof item);
        const Color4F color(tint);
        item.tint = {color.r, color.g, color.b, color.a};
        item.part = part;
        item.breath = _settings.getBreath();
        item.strength = _settings.strength;
        Batches::get().add(item, _stack, _shown, transform * _place, node->getGlobalZOrder(),
                           flags);
    }

    Settings &_settings;
    std::shared_ptr<Stack> _stack;
    Mat4 _place; /* from the stack's pixels, y down, to the node's space */
    bool _isCulled = false;
    unsigned _refreshes = 0;

    /* The style that is drawn, and what it was made from. */
    Style _shown;
    unsigned _version = 0;
    Color3B _foreground, _shownForeground;
    int _resolution = 0;
    bool _needsCheck = false;

    /* The last capture. */
    Rect _box;
    uint64_t _digest = 0;
    int _wantedResolution = 0;
    unsigned _capturedIn = UINT_MAX;
    RefPtr<Sprite> _twin;
    uint64_t _twinShape = 0;
};
