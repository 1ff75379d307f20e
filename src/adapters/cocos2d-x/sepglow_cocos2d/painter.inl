/* SPDX-License-Identifier: MIT */

/* Draws a node with its effect. */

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
        const Color3B foreground = tintsAll || drawsItself ? Color3B::WHITE : color;

        const bool isFrame = FrameBaker::suits(sprite);
        if (isFrame)
            _tree.reset(); /* its copy of the sprite holds a texture */
        if (!(isFrame ? made(_frame).bake(sprite, transform, foreground)
                      : made(_tree).bakeTwin(sprite, transform, foreground)))
            return plain();
        const Baker &baker = isFrame ? static_cast<Baker &>(*_frame) : *_tree;
        const Color4B tint(tintsAll ? color : Color3B::WHITE, sprite->getDisplayedOpacity());
        if (!drawsItself)
            return queue(baker, sprite, transform, flags, tint, SEPGLOW_PART_ALL);
        queue(baker, sprite, transform, flags, tint, SEPGLOW_PART_UNDER);
        plain();
        queue(baker, sprite, transform, flags, tint, SEPGLOW_PART_OVER);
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
        const bool ok = made(_tree).bake(node, transform, Color3B::WHITE, fades && !tintsAll, [&] {
            plain(node->getParentToNodeTransform(), Node::FLAGS_DIRTY_MASK);
        });
        node->*&OpenNode::_transformUpdated = true; /* it holds the transforms of a capture */
        if (ok)
            queue(*_tree, node, parentTransform * node->getNodeToParentTransform(), flags, tint,
                  SEPGLOW_PART_ALL);
        else
            plain(parentTransform, parentFlags);
    }

    /* Lets go of what was baked. */
    void reset()
    {
        _frame.reset();
        _tree.reset();
    }

  private:
    bool isOn()
    {
        _settings.applyPaints();
        return _settings.style && _settings.strength > 0 && !isRehearsing;
    }

    template <typename Kind> Kind &made(std::unique_ptr<Kind> &baker)
    {
        if (!baker)
            baker.reset(new Kind(_settings));
        return *baker;
    }

    void queue(const Baker &baker, Node *node, const Mat4 &transform, uint32_t flags,
               const Color4B &tint, uint32_t part)
    {
        if (baker.isCulled || tint.a == 0)
            return;
        sepglow_stack_item item;
        sepglow_stack_item_init(&item, sizeof item);
        const Color4F color(tint);
        item.tint = {color.r, color.g, color.b, color.a};
        item.part = part;
        item.breath = _settings.getBreath();
        item.strength = _settings.strength;
        Batches::get().add(item, baker.stack, baker.style, transform * baker.place,
                           node->getGlobalZOrder(), flags);
    }

    Settings &_settings;
    std::unique_ptr<FrameBaker> _frame;
    std::unique_ptr<TreeBaker> _tree;
};
