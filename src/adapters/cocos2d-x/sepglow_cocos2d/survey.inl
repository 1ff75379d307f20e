/* SPDX-License-Identifier: MIT */

/* What a node and its children cover, and whether they have changed. */

struct OpenCamera : Camera {
    using Camera::_visitingCamera;
};

struct OpenDrawNode : DrawNode {
    using DrawNode::_buffer;
    using DrawNode::_bufferCount;
    using DrawNode::_bufferCountGLLine;
    using DrawNode::_bufferCountGLPoint;
    using DrawNode::_bufferGLLine;
    using DrawNode::_bufferGLPoint;
};

/* Calls back for each list of commands in a group, and in the groups within it. */
void forEachList(const RenderCommand &group, const std::function<void(Commands &)> &call)
{
    RenderQueue &queue = queueOf(static_cast<const GroupCommand &>(group).getRenderQueueID());
    for (int i = 0; i < RenderQueue::QUEUE_COUNT; i++) {
        Commands &commands = queue.getSubQueue(static_cast<RenderQueue::QUEUE_GROUP>(i));
        for (RenderCommand *command : commands)
            if (command->getType() == RenderCommand::Type::GROUP_COMMAND)
                forEachList(*command, call);
        call(commands);
    }
}

/* Collects the commands that `visit` queues in a group, with no camera to cull them. */
void visitInto(GroupCommand &group, const std::function<void()> &visit)
{
    Camera *camera = OpenCamera::_visitingCamera;
    OpenCamera::_visitingCamera = nullptr;
    getRenderer()->pushGroup(group.getRenderQueueID());
    visit();
    getRenderer()->popGroup();
    OpenCamera::_visitingCamera = camera;
}

bool isRehearsing = false;

/* Shows each command that `visit` queues to `look`, if that is given, and draws none of them. */
void rehearse(const std::function<void()> &visit, const std::function<void(RenderCommand *)> &look)
{
    GroupCommand group;
    isRehearsing = true;
    visitInto(group, visit);
    isRehearsing = false;
    forEachList(group, [&](Commands &commands) {
        if (look)
            std::for_each(commands.begin(), commands.end(), look);
        commands.clear();
    });
}

/* A rectangle that grows to hold points. */
struct Extent {
    float left = FLT_MAX, bottom = FLT_MAX, right = -FLT_MAX, top = -FLT_MAX;

    bool isEmpty() const
    {
        return !(right > left && top > bottom);
    }
    Rect rect() const
    {
        return isEmpty() ? Rect::ZERO : Rect(left, bottom, right - left, top - bottom);
    }
    void add(float x, float y, float margin = 0)
    {
        left = std::min(left, x - margin);
        right = std::max(right, x + margin);
        bottom = std::min(bottom, y - margin);
        top = std::max(top, y + margin);
    }
    void add(const Rect &box, float margin = 0)
    {
        if (box.size.width > 0 && box.size.height > 0) {
            add(box.getMinX(), box.getMinY(), margin);
            add(box.getMaxX(), box.getMaxY(), margin);
        }
    }
    void add(const Extent &other, const Mat4 &by)
    {
        for (int i = 0; i < 4 && !other.isEmpty(); i++) {
            const float x = i % 2 ? other.left : other.right, y = i / 2 ? other.bottom : other.top;
            add(by.m[0] * x + by.m[4] * y + by.m[12], by.m[1] * x + by.m[5] * y + by.m[13]);
        }
    }
};

/* In one node's space. */
struct Cover {
    Extent drawn; /* all that may get a pixel */
    Extent boxes; /* the boxes of the nodes that draw, which gradients span */
    bool hasCorner = false;
    Vec2 corner; /* of the first picture: pixels counted from here fall on its texels */
};

/* A number that changes when what is mixed into it does: FNV-1a, a word at a time. */
struct Digest {
    uint64_t value = 14695981039346656037U;

    void mixBytes(const void *bytes, size_t size)
    {
        for (size_t i = 0; i < size; i += 4) {
            uint32_t word = 0;
            std::memcpy(&word, static_cast<const char *>(bytes) + i, size - i < 4 ? size - i : 4);
            value = (value ^ word) * 1099511628211U;
            value ^= value >> 29;
        }
    }
    template <typename Plain> void mix(const Plain &plain)
    {
        mixBytes(&plain, sizeof plain);
    }
    void mix(const std::string &text)
    {
        mix(text.size());
        mixBytes(text.data(), text.size());
    }
    /* All of a sprite but its colour, opacity and shader. */
    void mixShape(Sprite *sprite)
    {
        mix(numberOf(sprite->getTexture()));
        mix(sprite->getBlendFunc());
        const auto &mesh = sprite->getPolygonInfo().triangles;
        for (size_t i = 0; i < static_cast<size_t>(mesh.vertCount); i++) {
            mix(mesh.verts[i].vertices);
            mix(mesh.verts[i].texCoords);
        }
    }
};

/* The effect that is drawn in a node's turn. A ProgressTimer shows its sprite's. */
Look *lookShownOn(Node *node)
{
    Look *look = getLook(node);
    auto timer = look ? nullptr : dynamic_cast<ProgressTimer *>(node);
    return timer ? getLook(timer->getSprite()) : look;
}

class Survey
{
  public:
    Cover cover;
    Digest digest;
    bool isRestless = false;  /* it may change with no change to the digest */
    bool isBoundless = false; /* something draws that has no box */
    bool hasWidgets = false, hasScissor = false;
    std::vector<Texture2D *> textures;

    Survey(Node *root, int opacity)
    {
        cover = walk(root, opacity);
    }

    /* As for a group: mipmaps if any sprite has them, and nearest if all sprites are. */
    uint32_t findFilter() const
    {
        size_t counts[3] = {};
        for (Texture2D *texture : textures)
            counts[filterOf(texture)]++;
        if (counts[SEPGLOW_FILTER_MIPMAP])
            return SEPGLOW_FILTER_MIPMAP;
        bool nearest = counts[SEPGLOW_FILTER_NEAREST] && !counts[SEPGLOW_FILTER_LINEAR];
        return nearest ? SEPGLOW_FILTER_NEAREST : SEPGLOW_FILTER_LINEAR;
    }

  private:
    Cover walk(Node *node, int opacity)
    {
        Cover found;
        const std::type_info &type = typeid(*node);
        if (&type != &typeid(Node) && &type != &typeid(EffectNode))
            readOwnDrawing(node, opacity, found);
        node->sortAllChildren();
        const int passedOn = node->isCascadeOpacityEnabled() ? opacity : 255;
        for (Node *child : node->*&OpenNode::_children)
            addChild(child, passedOn, found);
        if (auto parts = partsOf(node)) {
            hasWidgets = true;
            for (Node *part : *parts)
                addChild(part, opacity, found);
            clipToLayout(node, found.drawn);
        }
        return found;
    }

    void addChild(Node *child, int parentOpacity, Cover &parent)
    {
        if (!child->isVisible() || !child->getParent()) /* a stand-in has none */
            return;
        /* MotionStreak::getOpacity() fails an assertion. */
        const int opacity = child->*&OpenNode::_realOpacity * parentOpacity / 255;
        Cover found = walk(child, opacity);
        if (Look *look = lookShownOn(child))
            readLook(*look, child, opacity, found);
        const Mat4 &transform = child->getNodeToParentTransform();
        digest.mix(transform);
        digest.mix(child->getGlobalZOrder());
        digest.mix(child->getLocalZOrder() < 0);
        parent.drawn.add(found.drawn, transform);
        parent.boxes.add(found.boxes, transform);
        if (found.hasCorner && !parent.hasCorner)
            parent.corner = PointApplyTransform(found.corner, transform);
        parent.hasCorner |= found.hasCorner;
    }

    void readLook(Look &look, Node *node, int opacity, Cover &found)
    {
        Settings &settings = Settings::of(look);
        settings.applyPaints();
        digest.mix(settings.version);
        digest.mix(settings.refreshes);
        digest.mix(settings.strength);
        digest.mix(settings.getBreath());
        digest.mix(opacity);
        digest.mix(node->getDisplayedColor());
        found.drawn.add(found.drawn.rect(), look.getReach());
    }

    void clipToLayout(Node *node, Extent &drawn)
    {
        auto layout = dynamic_cast<ui::Layout *>(node);
        if (!layout || !layout->isClippingEnabled())
            return;
        hasScissor |= layout->getClippingType() == ui::Layout::ClippingType::SCISSOR;
        digest.mix(layout->getContentSize());
        drawn = Extent();
        drawn.add(Rect(Vec2::ZERO, layout->getContentSize()));
    }

    void readOwnDrawing(Node *node, int opacity, Cover &found)
    {
        Extent &drawn = found.drawn;
        if (auto sprite = dynamic_cast<Sprite *>(node))
            readSprite(sprite, found);
        else if (auto label = dynamic_cast<Label *>(node))
            readLabel(label, found);
        else if (auto shapes = dynamic_cast<DrawNode *>(node))
            readShapes(shapes, drawn);
        else if (auto layer = dynamic_cast<LayerColor *>(node))
            readLayer(layer, drawn);
        else
            readOther(node, drawn);
        if (drawn.isEmpty())
            return;
        digest.mix(opacity);
        digest.mix(node->getDisplayedColor());
        found.boxes.add(Rect(Vec2::ZERO, node->getContentSize()));
        if (found.boxes.isEmpty())
            found.boxes = drawn;
    }

    void readSprite(Sprite *sprite, Cover &found)
    {
        Texture2D *texture = sprite->getTexture();
        if (!texture)
            return;
        BakedFrame::mend(sprite);
        digest.mixShape(sprite);
        textures.push_back(texture);
        isRestless |= isRenderTarget(texture) || !hasUsualShader(sprite);
        const auto &mesh = sprite->getPolygonInfo().triangles;
        if (sprite->getBatchNode()) /* its mesh is in that node's space */
            found.drawn.add(Rect(sprite->getOffsetPosition(), sprite->getTextureRect().size));
        else
            for (size_t i = 0; i < static_cast<size_t>(mesh.vertCount); i++)
                found.drawn.add(mesh.verts[i].vertices.x, mesh.verts[i].vertices.y);
        found.hasCorner = !found.drawn.isEmpty();
        found.corner = sprite->getOffsetPosition();
    }

    void readLabel(Label *label, Cover &found)
    {
        if (label->getString().empty())
            return;
        const Size size = label->getContentSize(); /* this lays the text out */
        digest.mix(size);
        digest.mix(label->getString());
        digest.mix(label->getFontAtlas());
        digest.mix(label->getSystemFontName());
        digest.mix(label->getRenderingFontSize());
        digest.mix(label->getHorizontalAlignment());
        digest.mix(label->getVerticalAlignment());
        digest.mix(label->getLineSpacing());
        digest.mix(label->getTextColor());
        digest.mix(label->getLabelEffectType());
        digest.mix(label->getEffectColor());
        digest.mix(label->getOutlineSize());
        digest.mix(label->getBlendFunc());
        float margin = label->getRenderingFontSize() / 4; /* as an italic f leans out */
        if (label->isShadowEnabled()) {
            digest.mix(label->getShadowOffset());
            digest.mix(label->getShadowColor());
            /* The offset is in the parent's space, except with a system font. */
            float scale = std::min(std::abs(label->getScaleX()), std::abs(label->getScaleY()));
            margin += Vec2(label->getShadowOffset()).length() / clampf(scale, 0.125F, 1);
        }
        found.drawn.add(Rect(Vec2::ZERO, size), margin);
        found.hasCorner = true;
    }

    void readShapes(DrawNode *node, Extent &drawn)
    {
        /* `width` says how far a vertex's drawing reaches past it. */
        auto read = [&](const V2F_C4B_T2F *vertices, int count, float (*width)(DrawNode *, float)) {
            digest.mixBytes(vertices, count * sizeof *vertices);
            for (int i = 0; i < count; i++)
                drawn.add(vertices[i].vertices.x, vertices[i].vertices.y,
                          width(node, vertices[i].texCoords.u));
        };
        digest.mix(node->getLineWidth());
        digest.mix(node->getBlendFunc());
        read(node->*&OpenDrawNode::_buffer, node->*&OpenDrawNode::_bufferCount,
             [](DrawNode *, float) { return 0.0F; });
        read(node->*&OpenDrawNode::_bufferGLLine, node->*&OpenDrawNode::_bufferCountGLLine,
             [](DrawNode *lines, float) { return lines->getLineWidth(); });
        read(node->*&OpenDrawNode::_bufferGLPoint, node->*&OpenDrawNode::_bufferCountGLPoint,
             [](DrawNode *, float size) { return size; });
    }

    void readLayer(LayerColor *layer, Extent &drawn)
    {
        digest.mix(layer->getContentSize());
        digest.mix(layer->getBlendFunc());
        if (auto gradient = dynamic_cast<LayerGradient *>(layer)) {
            digest.mix(Color4B(gradient->getStartColor(), gradient->getStartOpacity()));
            digest.mix(Color4B(gradient->getEndColor(), gradient->getEndOpacity()));
            digest.mix(gradient->getVector());
        }
        drawn.add(Rect(Vec2::ZERO, layer->getContentSize()));
    }

    /* Particles, a skeleton or a class of the game's: its commands tell what it draws. */
    void readOther(Node *node, Extent &drawn)
    {
        hasScissor |= dynamic_cast<ClippingRectangleNode *>(node) != nullptr;
        if (auto clipper = dynamic_cast<ClippingNode *>(node)) {
            digest.mix(clipper->isInverted());
            digest.mix(clipper->getAlphaThreshold());
            if (Node *stencil = clipper->getStencil()) {
                digest.mix(stencil->getNodeToParentTransform());
                digest.mix(stencil->isVisible());
                bool wasRestless = isRestless; /* the clipper has given it a shader */
                walk(stencil, 255);
                isRestless = wasRestless;
            }
        }
        if (dynamic_cast<RenderTexture *>(node) || dynamic_cast<NodeGrid *>(node)) {
            isRestless = true;
            return;
        }
        rehearse([node] { node->draw(getRenderer(), Mat4::IDENTITY, Node::FLAGS_DIRTY_MASK); },
                 [&](RenderCommand *command) { readCommand(node, command, drawn); });
    }

    void readCommand(Node *node, RenderCommand *command, Extent &drawn)
    {
        isRestless = true;
        if (command->getType() == RenderCommand::Type::TRIANGLES_COMMAND) {
            auto mesh = static_cast<TrianglesCommand *>(command);
            Extent own;
            for (size_t i = 0; i < static_cast<size_t>(mesh->getVertexCount()); i++)
                own.add(mesh->getVertices()[i].vertices.x, mesh->getVertices()[i].vertices.y);
            drawn.add(own, mesh->getModelView());
        } else {
            drawn.add(Rect(Vec2::ZERO, node->getContentSize()));
            isBoundless |= drawn.isEmpty() && node->getChildrenCount() == 0;
        }
    }
};
