/* SPDX-License-Identifier: MIT */

/* Bakes what a node draws: the engine draws it into a texture, and that is the core's drawing. */

/*
 * Labels and other straight-alpha nodes multiply alpha by itself as they blend. That is harmless on
 * screen, but in a texture it takes up to a quarter off their edges. Here they keep it whole.
 */
void keepAlphaWhole(Commands &commands)
{
#if SEPGLOW_COCOS_4
    for (RenderCommand *command : commands) {
        auto &blend = command->getPipelineDescriptor().blendDescriptor;
        if (blend.sourceAlphaBlendFactor == backend::BlendFactor::SRC_ALPHA)
            blend.sourceAlphaBlendFactor = backend::BlendFactor::ONE;
    }
#else
    /* The engine's state cache then takes the straight-alpha blend to be set already. */
    static auto &setBlend = *new CustomCommand;
    setBlend.func = [] {
        GL::blendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    };
    Commands mended;
    for (RenderCommand *command : commands) {
        if (command->getType() != RenderCommand::Type::TRIANGLES_COMMAND ||
            static_cast<TrianglesCommand *>(command)->getBlendType().src == GL_SRC_ALPHA)
            mended.push_back(&setBlend);
        mended.push_back(command);
    }
    commands.swap(mended);
#endif
}

/* What to capture, and how to bake it. */
struct Shot {
    RefPtr<Node> node;
    bool liftsOpacity; /* the node is drawn at full opacity, and its picture is faded */
    bool readsRenderTarget;
    std::shared_ptr<Stack> stack;
    Style style;
    sepglow_drawing drawing;
    Mat4 place;     /* from the drawing's space to the node's */
    int resolution; /* pixels of the texture to a unit of the drawing */
};

/* How many pixels of the framebuffer that is being drawn to make a point of its world. */
float capturedPixels = 0; /* or 0 outside a capture */

/* How many commands the game queued before the scene's visit, as when it draws a RenderTexture. */
size_t queuedByHand = 0;

void startScene()
{
    queuedByHand = queueOf(0).getSubQueue(RenderQueue::GLOBALZ_ZERO).size();
}

void endScene()
{
    queuedByHand = 0;
}

/* Moves those passes to the current group, so that a capture after them sees this frame's pixels.
 */
void hoistPassesByHand()
{
    Commands &scene = queueOf(0).getSubQueue(RenderQueue::GLOBALZ_ZERO);
    static auto &gap = *new Callback; /* the list keeps its length, for those who count on that */
    gap.func = [] {};
    for (size_t i = 0; i < std::min(queuedByHand, scene.size()); i++) {
        if (scene[i]->getType() == RenderCommand::Type::GROUP_COMMAND) {
            getRenderer()->addCommand(scene[i]);
            scene[i] = &gap;
        }
    }
    queuedByHand = 0;
}

/* A texture to draw into, with the commands of one shot. Nodes borrow one until the renderer has
 * run. */
class Capture
{
  public:
    /*
     * The drawing and the bake go to the very start of the frame, where no scissor, stencil or
     * other RenderTexture is in force, and where a tiling GPU has no pass to break off.
     */
    static void queue(const Shot &shot, const std::function<void()> &visit)
    {
        const Size pixels = rectOf(shot.drawing.bounds).size * static_cast<float>(shot.resolution);
        auto found =
            std::find_if(all().begin(), all().end(), [&](const std::unique_ptr<Capture> &capture) {
                return !capture->_shot.node && capture->suits(pixels);
            });
        if (found == all().end())
            found = all().emplace(found, new Capture(pixels));
        (*found)->start(shot, visit);
        returning().queue();
    }

    /* Frees the captures that have been idle for so many frames. */
    static void sweep(unsigned frames)
    {
        auto isIdle = [frames](const std::unique_ptr<Capture> &capture) {
            return !capture->_shot.node && getFrameNumber() - capture->_lastUsed >= frames;
        };
        all().erase(std::remove_if(all().begin(), all().end(), isIdle), all().end());
    }

    static void endContext()
    {
        all().clear();
        returning().forget();
    }

    /* The pixels that a side may have, with room for the rounding below. */
    static float longestSide()
    {
        return static_cast<float>(Configuration::getInstance()->getMaxTextureSize()) -
               (step + 1) * CC_CONTENT_SCALE_FACTOR();
    }

    /* How the texture is read. */
    static void describe(sepglow_sprite &sprite)
    {
        sprite.premultiplied = sprite.bottom_up = 1;
        sprite.filter = SEPGLOW_FILTER_NEAREST;
    }

  private:
    /* Sizes are rounded up to so many points, so that a texture serves a node that grows a little.
     */
    static constexpr float step = 32;

    static std::vector<std::unique_ptr<Capture>> &all()
    {
        static auto &captures = *new std::vector<std::unique_ptr<Capture>>;
        return captures;
    }

    static Errand &returning()
    {
        static auto &errand = *new Errand(FLT_MAX, [] {
            for (auto &capture : all())
                capture->_shot = Shot();
        });
        return errand;
    }

    static int pointsFor(float pixels)
    {
        return whole(step * std::ceil((pixels + 1) / CC_CONTENT_SCALE_FACTOR() / step));
    }

    explicit Capture(const Size &pixels)
    {
#if SEPGLOW_COCOS_4
        const Format depthAndStencil = Format::D24S8;
#else
        const GLuint depthAndStencil = GL_DEPTH24_STENCIL8;
#endif
        /* Making one queues a clear in 4.0, which must not land in the middle of the scene. */
        rehearse(
            [&] {
                _target = RenderTexture::create(pointsFor(pixels.width), pointsFor(pixels.height),
                                                Format::RGBA8888, depthAndStencil);
            },
            nullptr);
        _target->setKeepMatrix(true);
        _before.func = [this] { beforeDrawing(); };
        _after.func = [this] { afterDrawing(); };
    }

    Texture2D *texture() const
    {
        return _target->getSprite()->getTexture();
    }

    bool suits(const Size &pixels) const
    {
        const Size room = texture()->getContentSizeInPixels();
        const float spare = 2 * step * CC_CONTENT_SCALE_FACTOR();
        return room.width >= pixels.width && room.width <= 2 * pixels.width + spare &&
               room.height >= pixels.height && room.height <= 2 * pixels.height + spare;
    }

    /* Shows the drawing's bounds in the texture's first rows and columns. */
    Mat4 makeProjection() const
    {
        const Rect bounds = rectOf(_shot.drawing.bounds);
        /* Nearest filtering would drop rows of a sprite that lies between pixels: break that tie.
         */
        const float nudge = _shot.drawing.filter == SEPGLOW_FILTER_NEAREST ? 0.125F : 0;
        const float unit = 1 / static_cast<float>(_shot.resolution);
        const Vec2 start = PointApplyTransform(
            Vec2(bounds.getMinX() + nudge * unit, bounds.getMaxY() - nudge * unit), _shot.place);
        const Size shown = texture()->getContentSizeInPixels() * unit / CC_CONTENT_SCALE_FACTOR();
        Mat4 projection;
        Mat4::createOrthographicOffCenter(start.x, start.x + shown.width, start.y,
                                          start.y + shown.height, -1024, 1024, &projection);
        return projection;
    }

    void start(const Shot &shot, const std::function<void()> &visit)
    {
        _shot = shot;
        _lastUsed = getFrameNumber();
        if (_shot.liftsOpacity)
            liftOpacity();
        Director *director = Director::getInstance();
        Renderer *renderer = getRenderer();
        _all.init(-FLT_MAX);
        renderer->pushGroup(_all.getRenderQueueID());
        if (shot.readsRenderTarget)
            hoistPassesByHand();
        renderer->addCommand(&_before);
        director->pushMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
        director->loadMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION, makeProjection());
        _target->beginWithClear(0, 0, 0, 0, 1, 0);

        /* In a group of their own, nodes with a global Z order stay inside the texture's pass. */
        _content.init(0);
        renderer->addCommand(&_content);
        const float outer = capturedPixels;
        capturedPixels = static_cast<float>(shot.resolution) * CC_CONTENT_SCALE_FACTOR();
        visitInto(_content, visit);
        capturedPixels = outer;

        _target->end();
        director->popMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
        renderer->addCommand(&_after);
        renderer->popGroup();
        renderer->addCommand(&_all, 0); /* after the captures of any nodes inside this one */
    }

    /* Only what the node displays changes, and only until its commands have run. */
    void liftOpacity()
    {
        auto &own = _shot.node.get()->*&OpenNode::_realOpacity;
        const auto kept = own;
        own = 255;
        _shot.node->updateDisplayedOpacity(255);
        own = kept;
    }

    void restoreOpacity()
    {
        Node *parent = _shot.node->getParent();
        const bool inherits = parent && parent->isCascadeOpacityEnabled();
        _shot.node->updateDisplayedOpacity(inherits ? parent->getDisplayedOpacity() : 255);
    }

    void beforeDrawing()
    {
        forEachList(_content, keepAlphaWhole);
        glGetIntegerv(GL_VIEWPORT, _viewport);
#if SEPGLOW_COCOS_4
        glDisable(GL_SCISSOR_TEST); /* it stays as the last draw left it, even for a clear */
#endif
    }

    void afterDrawing()
    {
#if !SEPGLOW_COCOS_4
        GL::blendResetToCache();
#endif
        /* 3.17 has put back the default camera's. */
        glViewport(_viewport[0], _viewport[1], _viewport[2], _viewport[3]);
        if (_shot.liftsOpacity)
            restoreOpacity();
        _shot.drawing.user = this;
        _shot.drawing.draw = [](void *user, const sepglow_target *target) {
            return static_cast<Capture *>(user)->copyTo(target);
        };
        _shot.stack->bake(_shot.style, _shot.drawing);
    }

    sepglow_status copyTo(const sepglow_target *target) const
    {
        const sepglow_rect &bounds = _shot.drawing.bounds;
        sepglow_sprite sprite = spriteOf(texture());
        describe(sprite);
        sprite.width = bounds.width * _shot.resolution;
        sprite.height = bounds.height * _shot.resolution;
        sepglow_item item;
        sepglow_item_init(&item, sizeof item);
        item.sprite = &sprite;
        item.transform[0] = item.transform[3] = 1 / static_cast<float>(_shot.resolution);
        item.transform[4] = rectOf(bounds).origin.x;
        item.transform[5] = rectOf(bounds).origin.y;
        return sepglow_draw(gpu.context, target, &item, 1, &_shot.stack->error);
    }

    Shot _shot = Shot();
    RefPtr<RenderTexture> _target;
    GroupCommand _all, _content;
    Callback _before, _after;
    GLint _viewport[4] = {};
    unsigned _lastUsed = 0;
};
