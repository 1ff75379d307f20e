/* SPDX-License-Identifier: MIT */

/* Captures and bakes all that a node draws, whenever that has changed. */

class TreeBaker : public Baker
{
  public:
    using Baker::Baker;

    /* `visit` draws the node in its own space. */
    bool bake(Node *node, const Mat4 &transform, const Color3B &foreground, bool liftsOpacity,
              const std::function<void()> &visit)
    {
        const int resolution = chooseResolution(transform);
        const bool isBaked = stack && !stack->isLost();
        /* A node may be visited twice in a frame, before its capture has run. */
        if (isBaked && _capturedIn == getFrameNumber())
            return cull(_box, transform) || isUsable();
        updateStyle(foreground, _resolution);
        _isStale |= !isBaked || _refreshes != _settings.refreshes ||
                    _wantedResolution != resolution || needsOtherFields();
        if (!_isStale && _settings.cached)
            return cull(_box, transform) || isUsable();

        const Survey survey = inspect(node, transform, liftsOpacity, visit);
        if (survey.hasScissor)
            return _settings.refuse(
                "a scissor cannot clip inside an effect; clip with a stencil there");
        /* A bake that failed is tried again only if the picture has shrunk. */
        if (!_isStale && stack->failed)
            _isStale = _box.size.width < _bakedSize.width || _box.size.height < _bakedSize.height;
        else
            _isStale |= survey.digest.value != _digest || survey.isRestless;
        _digest = survey.digest.value;
        if (cull(_box, transform))
            return true;
        return _isStale ? capture(node, survey, foreground, resolution, liftsOpacity, visit)
                        : isUsable();
    }

    /* For a sprite that is no frame. A white copy of it is captured, with the usual shader. */
    bool bakeTwin(Sprite *sprite, const Mat4 &transform, const Color3B &foreground)
    {
        Digest shape;
        shape.mixShape(sprite);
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
        return bake(_twin, transform, foreground, false, [this] {
            _twin->visit(getRenderer(), Mat4::IDENTITY, Node::FLAGS_DIRTY_MASK);
        });
    }

  private:
    /* Sets `_box`. */
    Survey inspect(Node *node, const Mat4 &transform, bool liftsOpacity,
                   const std::function<void()> &visit)
    {
        const bool isWhole = liftsOpacity || dynamic_cast<EffectNode *>(node);
        const int opacity = isWhole ? 255 : node->getDisplayedOpacity();
        Survey survey(node, opacity);
        /* Widgets and normalised positions are laid out only when they are visited. */
        if (survey.hasWidgets || survey.digest.value != _digest) {
            rehearse(visit, nullptr);
            survey = Survey(node, opacity);
        }
        if (survey.isBoundless)
            addScreen(node, transform, survey.cover.drawn);
        _box = survey.cover.drawn.rect();
        return survey;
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

    bool capture(Node *node, const Survey &survey, const Color3B &foreground, int resolution,
                 bool liftsOpacity, const std::function<void()> &visit)
    {
        const float pixels = CC_CONTENT_SCALE_FACTOR();
        Mat4::createTranslation(survey.cover.corner.x, survey.cover.corner.y, 0, &place);
        place.scale(1 / pixels, -1 / pixels, 1);
        const Mat4 toDrawing = place.getInversed();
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
        limitResolution(foreground, resolution, side);

        if (!stack || stack->isLost())
            stack = std::make_shared<Stack>();
        _refreshes = _settings.refreshes;
        _capturedIn = getFrameNumber();
        _needsCheck = _isStale = false;
        _bakedSize = _box.size;
        shot.node = node;
        shot.readsRenderTarget =
            std::any_of(survey.textures.begin(), survey.textures.end(), isRenderTarget);
        shot.liftsOpacity = liftsOpacity && node->getDisplayedOpacity() < 255;
        shot.stack = stack;
        shot.style = style;
        shot.place = place;
        shot.resolution = _resolution;
        Capture::queue(shot, visit);
        return true;
    }

    /* Settles on the finest resolution that the style allows, in a picture of a modest size. */
    void limitResolution(const Color3B &foreground, int wanted, float side)
    {
        const float modest = std::min(2048.0F, Capture::longestSide());
        int resolution = std::max(wanted, whole(std::ceil(getNumber(_settings.style, "scale"))));
        resolution = std::min(resolution, static_cast<int>(modest / side));
        if (getNumber(_settings.style, "pixel-art") != 0)
            resolution = 1;
        sepglow_rect bounds;
        do
            updateStyle(foreground, std::max(resolution, 1));
        while (--resolution > 0 && sepglow_style_bounds(style.get(), 1, 1, &bounds, nullptr));
    }

    /* Of the last survey. */
    Rect _box;
    uint64_t _digest = 0;
    bool _isStale = true;

    /* Of the last capture. */
    Size _bakedSize;
    int _wantedResolution = 0;
    unsigned _capturedIn = UINT_MAX;

    RefPtr<Sprite> _twin;
    uint64_t _twinShape = 0;
};
