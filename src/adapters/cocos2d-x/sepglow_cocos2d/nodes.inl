/* SPDX-License-Identifier: MIT */

/* The public calls that put an effect on a node, and the nodes that have one built in. */

namespace detail
{

/* The effect on a node of the game's. As a component, it ends when the node does. */
class Attachment : public Component, public Look
{
  public:
    static constexpr const char *name = "sepglow";

    static Look *addTo(Node *node)
    {
        /* Node::addComponent() would start calling the node's update(). */
        struct Container : ComponentContainer {
            static ComponentContainer *create(Node *owner)
            {
                return new ComponentContainer(std::move(Container(owner)));
            }
            explicit Container(Node *owner) : ComponentContainer(owner)
            {
            }
        };
        ComponentContainer *&container = node->*&OpenNode::_componentContainer;
        if (!container)
            container = Container::create(node);
        auto attachment = new Attachment;
        attachment->setName(name);
        container->add(attachment);
        attachment->release();
        return attachment;
    }

    void onAdd() override
    {
        Stage::get().attached[_owner] = this;
    }
    void onRemove() override
    {
        Stage::get().attached.erase(_owner);
    }
};

} // namespace detail

Look *getLook(Node *node)
{
    auto found = Stage::get().attached.find(node);
    return found != Stage::get().attached.end() ? found->second : dynamic_cast<Look *>(node);
}

Look *setEffect(Node *node, Effect *effect)
{
    if (!node || dynamic_cast<Scene *>(node)) {
        fail(node ? "a Scene cannot have an effect; put it on a node in the scene"
                  : "there is no node to put an effect on");
        return nullptr;
    }
    Look *look = getLook(node);
    if (!look && effect)
        look = Attachment::addTo(node);
    if (look)
        look->setEffect(effect);
    if (!effect && Stage::get().attached.count(node))
        node->removeComponent(Attachment::name);
    return effect ? look : nullptr;
}

Look *setEffect(Node *node, const std::string &style)
{
    Effect *effect = Effect::create(style);
    return effect ? setEffect(node, effect) : nullptr;
}

void visit(Node *node)
{
    if (node)
        Stage::start().visit(node);
}

EffectSprite::EffectSprite()
{
    Stage::get().effectSprites.insert(this);
}

EffectSprite::~EffectSprite()
{
    Stage::get().effectSprites.erase(this);
}

EffectSprite *EffectSprite::create(SpriteFrame *frame, Effect *effect)
{
    if (!frame) {
        fail("there is no frame to make a sprite of");
        return nullptr;
    }
    auto sprite = new EffectSprite;
    sprite->autorelease();
    sprite->setEffect(effect);
    return sprite->initWithSpriteFrame(frame) ? sprite : nullptr;
}

EffectSprite *EffectSprite::create(const std::string &filename, Effect *effect)
{
    Texture2D *texture = Director::getInstance()->getTextureCache()->addImage(filename);
    if (!texture) {
        fail(filename + " could not be loaded");
        return nullptr;
    }
    Rect all(Vec2::ZERO, texture->getContentSize());
    return create(SpriteFrame::createWithTexture(texture, all), effect);
}

void EffectSprite::draw(Renderer *renderer, const Mat4 &transform, uint32_t flags)
{
    Painter::of(*this).drawSprite(this, transform, flags, false, [&] {
        Sprite::draw(renderer, transform, flags | FLAGS_TRANSFORM_DIRTY);
    });
}

EffectNode *EffectNode::create(Effect *effect)
{
    auto node = new EffectNode;
    node->autorelease();
    node->setEffect(effect);
    return node->init() ? node : nullptr;
}

void EffectNode::visit(Renderer *renderer, const Mat4 &parentTransform, uint32_t parentFlags)
{
    if (_visible)
        Painter::of(*this).drawTree(this, parentTransform, parentFlags,
                                    [&](const Mat4 &transform, uint32_t flags) {
                                        Node::visit(renderer, transform, flags);
                                    });
}

void EffectNode::setCascadeColorEnabled(bool)
{
}

void EffectNode::setCascadeOpacityEnabled(bool)
{
}
