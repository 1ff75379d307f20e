/* SPDX-License-Identifier: MIT */

/*
 * sepglow in Cocos2d-x 3.17 and 4.0. Add this file, sepglow_cocos2d.cpp, the folder
 * sepglow_cocos2d and sepglow's core to your project. doc/engines.md has the steps.
 *
 *     an effect on a node that you have       setEffect()
 *     a look that stays the same              bakeFrame(), bakeFrames(), bakeSheet()
 *     new nodes with an effect built in       EffectSprite, EffectNode
 *
 * A style is the text of a style file, such as "glow 12\nglow-color cyan". Its lengths are in
 * pixels of the art, whatever the content scale factor.
 *
 * Call all of this from the engine's thread, once the Director has its GLView. Whatever fails
 * logs the reason with cocos2d::log(), and a node then draws with no effect. Everything comes back
 * by itself after a lost GL context.
 *
 * With Metal, or if you define SEPGLOW_COCOS_NO_GL, the adapter makes no GL call. Frames are then
 * baked on the CPU from their image files, and nodes have no effects.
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

namespace detail
{
struct Bakes;
struct Settings;
class Painter;
} // namespace detail

/* ---- Effects on nodes ------------------------------------------------------------------- */

/* A style for nodes. Sprites that have the same style bake each frame once between them. */
class Effect : public cocos2d::Ref
{
  public:
    static Effect *create(const std::string &style); /* nullptr on failure */

    /* Compiles now what nodes need for this style, so that their first frame does not stall. For
     * sprites whose texture has straight alpha, nearest filtering or mipmaps, give that texture. */
    bool warmUp(cocos2d::Texture2D *texture = nullptr);

  private:
    friend class Look;
    Effect() = default;
    std::shared_ptr<detail::Bakes> _bakes;
};

/* One node's effect, and its settings. It lasts until the effect is taken off, or the node ends. */
class Look
{
  public:
    /* Starts again from the effect's own options. With nullptr, the node draws as a plain one. */
    void setEffect(Effect *effect);
    Effect *getEffect() const;

    /* Changes an option for this node alone: "glow-color" to "red", say. Layers count from 0.
     * Colours, strengths, offsets and the width of a live stroke need no new bake. */
    bool setOption(const std::string &name, const std::string &value, size_t layer = 0);
    /* The same from numbers, as for sepglow_style_set_numbers(). */
    bool setNumbers(const std::string &name, const std::vector<float> &numbers, size_t layer = 0);
    /* The same as a struct to write to. For a layer that does not exist, writing does nothing. */
    sepglow_paint &getPaint(size_t layer = 0);

    /* Fades the whole effect, outline included: from 0, the plain node, to 1, the default. */
    void setStrength(float strength);
    float getStrength() const;

    /* Multiplies the intensity of the outer glows: 0 to 1, the default. */
    void setIntensity(float intensity);

    /* If the style says "breathe", puts this node so many seconds ahead of the others. */
    void setPhase(float seconds);

    /* How many points the effects reach past the picture, on the side where they reach furthest. */
    float getReach() const;

    /* A node is baked again when it changes, or in every frame if that cannot be told. A cached
     * one is baked once, and again after each refresh(). It may still move, fade and be repainted.
     */
    void setCached(bool cached);
    /* Bakes again. Call it also after you change a texture's pixels, as by updateWithData(). */
    void refresh();

    virtual ~Look();

  protected:
    Look();

  private:
    friend struct detail::Settings;
    friend class detail::Painter;
    std::unique_ptr<detail::Settings> _settings;
    std::unique_ptr<detail::Painter> _painter;
};

/*
 * Puts an effect on a node, in place of any that it had, and returns its settings. With nullptr it
 * takes the effect off, and returns nullptr. On a Sprite the effect surrounds the sprite alone. On
 * any other node it surrounds all that the node and its children draw.
 *
 * The effect fades with the node, but does not take its colour. The node's colour, opacity, shader,
 * children and hit box stay as they are.
 */
Look *setEffect(cocos2d::Node *node, Effect *effect);
/* The same from a style. If that has a mistake, it returns nullptr and changes nothing. */
Look *setEffect(cocos2d::Node *node, const std::string &style);

/* Returns nullptr if the node has no effect. */
Look *getLook(cocos2d::Node *node);

/* Use it in place of node->visit() when you draw a node yourself, as into a RenderTexture. */
void visit(cocos2d::Node *node);

/* Tweens the strength of the effect on the node that runs it. */
class StrengthTo : public cocos2d::ActionInterval
{
  public:
    static StrengthTo *create(float seconds, float strength);

    StrengthTo *clone() const override;
    StrengthTo *reverse() const override; /* tweens to 1 - strength */
    void startWithTarget(cocos2d::Node *target) override;
    void update(float time) override;

  private:
    float _from = 1, _to = 1;
};

/* A sprite with an effect. Its colour tints the effect too, as it would a baked frame's. */
class EffectSprite : public cocos2d::Sprite, public Look
{
  public:
    static EffectSprite *create(cocos2d::SpriteFrame *frame, Effect *effect);
    static EffectSprite *create(const std::string &filename, Effect *effect);

    void draw(cocos2d::Renderer *renderer, const cocos2d::Mat4 &transform, uint32_t flags) override;

    EffectSprite();
    ~EffectSprite() override;
};

/*
 * Draws its children as one picture, with one effect around it. The node's colour and opacity apply
 * to that whole picture, with or without an effect, and do not cascade.
 */
class EffectNode : public cocos2d::Node, public Look
{
  public:
    static EffectNode *create(Effect *effect);

    using Node::visit;
    void visit(cocos2d::Renderer *renderer, const cocos2d::Mat4 &parentTransform,
               uint32_t parentFlags) override;
    void setCascadeColorEnabled(bool enabled) override;
    void setCascadeOpacityEnabled(bool enabled) override;
};

/* ---- Baked frames ----------------------------------------------------------------------- */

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

/* ---- Memory ----------------------------------------------------------------------------- */

/* Gives back now the GPU memory that no node is using. That also happens by itself, in time. */
void trim();

/* The GPU memory that sepglow holds, and the work that it has done. */
sepglow_stats getStats();

} // namespace sepglow

#endif
