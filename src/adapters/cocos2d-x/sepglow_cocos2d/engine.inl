/* SPDX-License-Identifier: MIT */

/* What the engine hides, and what its versions differ in. */

/* Protected members, for use as `node->*&OpenNode::_children`. */
struct OpenNode : Node {
    using Node::_children;
    using Node::_componentContainer;
    using Node::_modelViewTransform;
    using Node::_realOpacity;
    using Node::_transformUpdated;
    using Node::_visible;
    using Node::isVisitableByVisitingCamera;
    using Node::processParentFlags;
};

struct OpenProtectedNode : ProtectedNode {
    using ProtectedNode::_protectedChildren;
};

struct OpenSprite : Sprite {
    using Sprite::_insideBounds;
    using Sprite::_originalContentSize;
    using Sprite::_quad;
    using Sprite::_renderMode;
    using Sprite::_spriteFrame;
    using Sprite::_trianglesCommand;
    using Sprite::_unflippedOffsetPositionFromCenter;
};

struct OpenTransition : TransitionScene {
    using TransitionScene::_inScene;
    using TransitionScene::_outScene;
};

struct OpenDirector : Director {
    using Director::_nextScene;
};

struct OpenRenderer : Renderer {
    using Renderer::_commandGroupStack;
    using Renderer::_renderGroups;
};

#if SEPGLOW_COCOS_4
using Format = backend::PixelFormat;
using Callback = CallbackCommand;
#else
using Format = Texture2D::PixelFormat;
using Callback = CustomCommand;
#endif

using Commands = std::vector<RenderCommand *>;
using Visit = std::function<void(const Mat4 &transform, uint32_t flags)>;

Renderer *getRenderer()
{
    return Director::getInstance()->getRenderer();
}

unsigned getFrameNumber()
{
    return Director::getInstance()->getTotalFrames();
}

RenderQueue &queueOf(int id)
{
    return (getRenderer()->*&OpenRenderer::_renderGroups)[id];
}

/* The list that a command with this order and these flags would join now. */
Commands &commandsAt(float globalZ, uint32_t flags)
{
    auto group =
        flags & Node::FLAGS_RENDER_AS_3D ? RenderQueue::TRANSPARENT_3D : RenderQueue::GLOBALZ_ZERO;
    if (globalZ != 0)
        group = globalZ < 0 ? RenderQueue::GLOBALZ_NEG : RenderQueue::GLOBALZ_POS;
    return queueOf((getRenderer()->*&OpenRenderer::_commandGroupStack).top()).getSubQueue(group);
}

/* A call that the renderer makes once, at a global Z order, however often it is asked for. */
class Errand
{
  public:
    Errand(float globalZ, const std::function<void()> &call)
    {
        static_cast<RenderCommand &>(_command).init(globalZ, Mat4::IDENTITY, 0);
        _command.func = [this, call] {
            _isQueued = false;
            call();
        };
    }
    Errand(const Errand &) = delete;

    void queue()
    {
        if (!_isQueued)
            getRenderer()->addCommand(&_command, 0);
        _isQueued = true;
    }

    /* For when the renderer has ended, and its queue with it. */
    void forget()
    {
        _isQueued = false;
    }

  private:
    Callback _command;
    bool _isQueued = false;
};

/* The parts of a widget, which are not among its children. nullptr for any other node. */
Vector<Node *> *partsOf(Node *node)
{
    auto widget = dynamic_cast<ProtectedNode *>(node);
    return widget ? &(widget->*&OpenProtectedNode::_protectedChildren) : nullptr;
}

/* Calls back for the node and all the visible nodes in it. */
void forEachNode(Node *node, const std::function<void(Node *)> &call)
{
    if (!node || !node->isVisible())
        return;
    call(node);
    for (Node *child : node->*&OpenNode::_children)
        forEachNode(child, call);
    if (auto parts = partsOf(node))
        for (Node *part : *parts)
            forEachNode(part, call);
}

bool fail(const std::string &reason)
{
    log("sepglow: %s", reason.c_str());
    return false;
}

int32_t whole(float pixels)
{
    return static_cast<int32_t>(std::lround(pixels));
}

sepglow_rect whole(const Rect &pixels)
{
    return {whole(pixels.origin.x), whole(pixels.origin.y), whole(pixels.size.width),
            whole(pixels.size.height)};
}

Rect rectOf(const sepglow_rect &rect)
{
    return Rect(static_cast<float>(rect.x), static_cast<float>(rect.y),
                static_cast<float>(rect.width), static_cast<float>(rect.height));
}

/* A frame in a texture, with its lengths in pixels. */
struct Art {
    Texture2D *texture;
    sepglow_rect rect, untrimmed;
    bool rotated;

    /* The engine's `offset` runs from the untrimmed centre to the trimmed one, y up. */
    Art(Texture2D *sheet, const Rect &pixels, bool turned, const Vec2 &offset, const Size &original)
        : texture(sheet), rect(whole(pixels)), rotated(turned)
    {
        untrimmed = whole(Rect((pixels.size.width - original.width) / 2 - offset.x,
                               (pixels.size.height - original.height) / 2 + offset.y,
                               original.width, original.height));
    }
};
