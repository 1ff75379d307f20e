/* Prints what a frame of 200 sprites costs in CPU time, in times that of bare sprites. */
#include "harness.h"

#if COCOS2D_VERSION >= 0x00040000
#include "renderer/backend/Device.h"
#endif

#include <ctime>

namespace
{

const char *const outline = "stroke 2\nstroke-color lime";

/* The usual outline shader: 12 taps on a ring, with an early return inside the sprite. */
void giveRingShader(Sprite *sprite)
{
    const char *fragment = R"(
        varying vec4 v_fragmentColor;
        varying vec2 v_texCoord;
        void main() {
            vec4 own = texture2D(TEXTURE, v_texCoord);
            if (own.a >= 0.8) { gl_FragColor = v_fragmentColor * own; return; }
            float ring = 0.0;
            for (int i = 0; i < 12; i++) {
                float angle = radians(30.0) * float(i);
                ring += step(0.5, texture2D(TEXTURE, v_texCoord + vec2(cos(angle), sin(angle)) / 64.0).a);
            }
            gl_FragColor = v_fragmentColor * (ring > 0.0 ? vec4(0.0, 1.0, 0.0, 1.0) : own);
        })";
#if COCOS2D_VERSION >= 0x00040000
    static auto program = backend::Device::getInstance()->newProgram(
        positionTextureColor_vert,
        std::string("uniform sampler2D u_texture;\n#define TEXTURE u_texture\n") + fragment);
    auto state = new backend::ProgramState(program);
    sprite->setProgramState(state);
    state->release();
#else
    static RefPtr<GLProgram> &program = *new RefPtr<GLProgram>(GLProgram::createWithByteArrays(
        ccPositionTextureColor_noMVP_vert,
        (std::string("#define TEXTURE CC_Texture0\n") + fragment).c_str()));
    sprite->setGLProgramState(GLProgramState::getOrCreateWithGLProgram(program));
#endif
}

Node *makeCrowd(const std::function<Node *()> &make, float left)
{
    Node *crowd = Node::create();
    for (int i = 0; i < 200; i++) {
        Node *node = make();
        node->setPosition(left + 43.0F * (i % 20), 70.0F + 55 * (i / 20));
        crowd->addChild(node);
    }
    return crowd;
}

/* Of all the process's threads, so the software renderer's work counts. */
double timeFrame()
{
    const std::clock_t start = std::clock();
    play(1);
    glFinish();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace

CASE(costs)
{
    RefPtr<sepglow::Effect> effect = sepglow::Effect::create(outline);
    RefPtr<SpriteFrame> baked = sepglow::bakeFrame(frameOf("rocket.png"), outline);
    auto bare = [] { return Sprite::create("rocket.png"); };
    const std::vector<std::pair<const char *, std::function<Node *()>>> ways = {
        {"bare sprites", bare},
        {"a shader of 12 taps",
         [&] {
             Sprite *sprite = bare();
             giveRingShader(sprite);
             return sprite;
         }},
        {"baked frames", [&] { return Sprite::createWithSpriteFrame(baked); }},
        {"setEffect()",
         [&] {
             Sprite *sprite = bare();
             sepglow::setEffect(sprite, effect);
             return sprite;
         }},
        {"EffectSprite", [&] { return sepglow::EffectSprite::create("rocket.png", effect); }},
        {"EffectNode",
         [&] {
             Node *node = sepglow::EffectNode::create(effect);
             node->addChild(bare());
             return node;
         }},
    };
    stage()->getParent()->getChildren().at(1)->setVisible(false); /* the backdrop */
    for (float left : {70.0F, 2000.0F}) {
        /* The ways take turns, so that a busy machine slows them alike. */
        std::vector<std::vector<double>> times(ways.size());
        for (int round = 0; round < 3; round++) {
            for (size_t i = 0; i < ways.size(); i++) {
                show(makeCrowd(ways[i].second, left));
                play(3);
                for (int frame = 0; frame < 7; frame++)
                    times[i].push_back(timeFrame());
            }
        }
        for (size_t i = 0; i < ways.size(); i++) {
            std::sort(times[i].begin(), times[i].end());
            printf("  %-10s %-20s %7.2f ms %6.2f x\n",
                   left < screenWidth ? "on screen" : "off screen", ways[i].first, times[i][10],
                   times[i][10] / times[0][10]);
        }
    }
}
