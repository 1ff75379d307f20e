/* SPDX-License-Identifier: MIT */

/*
 * sepglow in Cocos2d-x 3.17 and 4.0, on OpenGL. Add this file, sepglow_cocos2d.cpp and sepglow's
 * core to your project. doc/engines.md has the steps.
 *
 *     a look that stays the same              bakeFrame(), bakeFrames(), bakeSheet()
 *     a sprite whose colours change           EffectSprite
 *     one outline around a label or subtree   EffectNode
 *
 * A style is the text of a style file, such as "glow 12\nglow-color cyan". Its lengths are in
 * pixels of the art, whatever the content scale factor.
 *
 * Call all of this from the engine's thread, once the Director has its GLView. Whatever fails
 * logs the reason with cocos2d::log(). Everything comes back by itself after a lost GL context.
 */
#ifndef SEPGLOW_COCOS2D_H
#define SEPGLOW_COCOS2D_H

#include "cocos2d.h"

#include <sepglow/style.h>

#include <memory>
#include <string>
#include <vector>

namespace sepglow
{

/* ---- Baked frames: the fastest way ------------------------------------------------------ */

/*
 * Returns ordinary frames that show the given ones with the style, in the same order, or none on
 * failure. They share as few new textures as they can, so they batch. Each has the original size,
 * anchor and filter of its source, so the sprite stays in place and the effects reach past its box.
 */
cocos2d::Vector<cocos2d::SpriteFrame *>
bakeFrames(const cocos2d::Vector<cocos2d::SpriteFrame *> &frames, const std::string &style);

/* The same for one frame, which gets a texture of its own. Returns nullptr on failure. */
cocos2d::SpriteFrame *bakeFrame(cocos2d::SpriteFrame *frame, const std::string &style);

/* Loads a sheet, and adds its baked frames to the SpriteFrameCache, with `prefix` on each name. */
bool bakeSheet(const std::string &plist, const std::string &style, const std::string &prefix);

/* ---- Nodes: for what changes ------------------------------------------------------------ */

struct Masks;

/* A style for nodes. The sprites that share one bake each frame once between them. */
class Effect : public cocos2d::Ref
{
  public:
    static Effect *create(const std::string &style); /* nullptr on failure */
    ~Effect() override;

  private:
    friend class Look;
    friend class EffectSprite;
    friend class EffectNode;
    struct Parts;
    Effect();
    std::unique_ptr<Parts> _parts;
};

/* What both nodes have. Changing a paint, the intensity or the phase bakes nothing. */
class Look
{
  public:
    /* Starts again from the effect's own paints. With nullptr, the node draws as a plain one. */
    void setEffect(Effect *effect);
    Effect *getEffect() const;

    /* This node's own copy of a layer's colours, strengths and offsets. The layer must exist. */
    sepglow_paint &getPaint(size_t layer = 0);

    /* Multiplies the intensity of the outer glows: 0 to 1, the default. */
    void setIntensity(float intensity);

    /* If the style says "breathe", puts this node so many seconds ahead of the others. */
    void setPhase(float seconds);

    /* How many points the effects reach past the picture, on the side where they reach furthest. */
    float getReach() const;

    virtual ~Look();

  protected:
    Look();
    /* `place` takes the pixels of the baked picture, y down, to the node's space. */
    void queueDraw(cocos2d::Node *node, cocos2d::Renderer *renderer, const cocos2d::Mat4 &transform,
                   uint32_t flags, const cocos2d::Mat4 &place);
    void refuse(const char *reason);

    cocos2d::RefPtr<Effect> _effect;
    std::shared_ptr<Masks> _masks;

  private:
    void flatten(std::vector<sepglow_item> &items);
    void onDraw();

    std::shared_ptr<Masks> _flat;
    std::vector<sepglow_paint> _paints;
    float _intensity = 1, _phase = 0;
    std::string _refusal;
    cocos2d::Mat4 _toWorld, _projection;
    sepglow_item _item;
    cocos2d::CustomCommand _command;
};

/*
 * A sprite with an effect. It animates, flips, stretches and fades like any other, and each frame
 * is baked when it is first shown. It takes a draw call of its own. With what it cannot do (see
 * doc/engines.md), it logs the reason and draws as a plain sprite.
 */
class EffectSprite : public cocos2d::Sprite, public Look
{
  public:
    static EffectSprite *create(cocos2d::SpriteFrame *frame, Effect *effect);
    static EffectSprite *create(const std::string &filename, Effect *effect);

    void draw(cocos2d::Renderer *renderer, const cocos2d::Mat4 &transform, uint32_t flags) override;
    void setBatchNode(cocos2d::SpriteBatchNode *batchNode) override;

  private:
    const char *findObstacle() const;
};

/*
 * Draws its children as one picture, with one effect around it. The picture covers their boxes and
 * the node's own content size. Set that for children with no box, such as a DrawNode or particles.
 * The node's colour and opacity apply to the picture with its effects, and do not cascade.
 */
class EffectNode : public cocos2d::Node, public Look
{
  public:
    static EffectNode *create(Effect *effect);
    ~EffectNode() override;

    /* By default the children are drawn and baked in every frame. A cached node does so once, and
     * again after each refresh(). It may still move, fade and change its paints. */
    void setCached(bool cached);
    void refresh();

    using Node::visit;
    void visit(cocos2d::Renderer *renderer, const cocos2d::Mat4 &parentTransform,
               uint32_t parentFlags) override;
    void setCascadeColorEnabled(bool enabled) override;
    void setCascadeOpacityEnabled(bool enabled) override;

  private:
    struct Capture;
    EffectNode();
    bool queueCapture(cocos2d::Renderer *renderer);

    std::unique_ptr<Capture> _capture;
    bool _cached = false, _stale = true;
};

} // namespace sepglow

#endif
