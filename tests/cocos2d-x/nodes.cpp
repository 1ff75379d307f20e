/* Effects on nodes. */
#include "harness.h"

using sepglow::Effect;
using sepglow::EffectNode;
using sepglow::EffectSprite;
using sepglow::setEffect;

namespace
{

const char *const outline = "stroke 4\nstroke-color lime";
const char *const layered = "stroke 3\nstroke-color lime\nglow 12\nglow-color cyan\nlayer\nglow 5\n"
                            "glow-color #0009\nglow-offset 7, 11";
const int sameAsBaked = 6; /* what the core promises of a stack */

Sprite *rocket()
{
    return Sprite::create("rocket.png");
}

/* A white square of 40. */
Sprite *square()
{
    return Sprite::create(paintFile("square.png", 40, 40, [](int, int) { return Color4B::WHITE; }));
}

Sprite *baked(const std::string &style, const std::string &file = "rocket.png")
{
    return Sprite::createWithSpriteFrame(sepglow::bakeFrame(frameOf(file), style));
}

template <typename Parent> Parent *holding(Parent *parent, Node *child)
{
    parent->addChild(child);
    return parent;
}

template <typename Kind> Kind *with(const std::string &style, Kind *node)
{
    setEffect(node, style);
    return node;
}

/* The four ways to put a style on an image. */
Node *styled(int way, const std::string &style, const std::string &file = "rocket.png")
{
    if (way == 0)
        return with(style, Sprite::create(file));
    if (way == 1)
        return EffectSprite::create(file, Effect::create(style));
    if (way == 2)
        return holding(EffectNode::create(Effect::create(style)), Sprite::create(file));
    Node *group = holding(Node::create(), Sprite::create(file));
    group->setCascadeOpacityEnabled(true);
    return with(style, group);
}
const int ways = 4;

Shot shootAlone(Node *node, const std::string &name = "")
{
    show(node, middle);
    return shoot(name);
}

uint64_t passes()
{
    return sepglow::getStats().passes;
}

uint64_t memory()
{
    return sepglow::getStats().page_bytes + sepglow::getStats().scratch_bytes;
}

void makeGrey(Sprite *sprite)
{
#if COCOS2D_VERSION >= 0x00040000
    auto program = backend::Program::getBuiltinProgram(backend::ProgramType::GRAY_SCALE);
    auto state = new backend::ProgramState(program);
    sprite->setProgramState(state);
    state->release();
#else
    sprite->setGLProgramState(
        GLProgramState::getOrCreateWithGLProgramName(GLProgram::SHADER_NAME_POSITION_GRAYSCALE));
#endif
}

/* All that the node draws is still there, with an outline around it. */
void expectOutlined(const std::string &name, Node *node)
{
    const Rect plain = shootAlone(node).box(isDrawn);
    setEffect(node, outline);
    const Rect lined = shoot(name).box(isGreen);
    const Vec2 low = plain.origin - lined.origin, more(lined.size - plain.size);
    expect(low.fuzzyEquals(Vec2(3.5F, 3.5F), 1.6F) && more.fuzzyEquals(Vec2(7, 7), 3.1F),
           StringUtils::format("%s: %g, %g and %g, %g", name.c_str(), low.x, low.y, more.x, more.y),
           __LINE__);
}

} // namespace

CASE(nodesGiveTheBakedPictureWithEveryStyle)
{
    std::vector<std::string> styles = {
        layered, std::string(layered) + "\nsprite knockout",
        "glow 9\nlayer\nfill red, blue\nfill-blend multiply\nsprite-opacity 0.5"};
    for (const char *name : {"candy", "glass", "gold", "ice", "logo", "long-shadow", "neon",
                             "pixel", "sticker", "stone"})
        styles.push_back(builtInStyle(name));
    for (size_t i = 0; i < styles.size(); i++) {
        const Shot wanted = shootAlone(baked(styles[i]));
        for (int way = 0; way < ways; way++)
            expectSame(shootAlone(styled(way, styles[i])), wanted, sameAsBaked,
                       StringUtils::format("style %zu in way %d", i, way), __LINE__);
    }
}

CASE(nodesTurnFlipAndFadeAsBakedFrames)
{
    auto pose = [](Node *node) {
        node->setRotation(90);
        node->setScaleX(-1);
        node->setOpacity(140);
        return node;
    };
    const Shot wanted = shootAlone(pose(baked(layered)));
    for (int way = 0; way < ways; way++)
        EXPECT_SAME(shootAlone(pose(styled(way, layered))), wanted, sameAsBaked);

    Sprite *frame = baked(layered), *live = with(layered, rocket());
    RefPtr<Sprite> kept = live;
    frame->setFlippedY(true);
    live->setFlippedY(true);
    const Shot flipped = shootAlone(frame);
    EXPECT_SAME(shootAlone(live), flipped, sameAsBaked);
}

CASE(nodesAreInPixelsOfTheArtAtAnyContentScale)
{
    const Shot wanted = shootAlone(baked(layered));
    Director::getInstance()->setContentScaleFactor(2);
    for (int way = 0; way < ways; way++) {
        Node *node = styled(way, layered);
        node->setScale(2);
        EXPECT_SAME(shootAlone(node), wanted, sameAsBaked);
    }
}

CASE(anEffectLeavesItsNodeAsItWas)
{
    struct Unit : Sprite {
        int updates = 0;
        ssize_t siblings = 0;
        void update(float) override
        {
            updates++;
        }
    };
    auto unit = new Unit;
    unit->autorelease();
    unit->initWithTexture(square()->getTexture());
    unit->setColor(Color3B::RED);
    unit->setOpacity(70);
    Node *badge = square();
    badge->setPosition(100, 20);
    unit->addChild(badge);
    const Shot plain = shootAlone(unit);
    const Rect box = unit->getBoundingBox();

    EXPECT(setEffect(unit, outline) == sepglow::getLook(unit));
    stage()->schedule([&](float) { unit->siblings = stage()->getChildrenCount(); }, "count");
    play(3);
    stage()->unschedule("count");
    const Shot lit = shoot();
    EXPECT(isNear(lit.at(middle), plain.at(middle)));
    EXPECT(isNear(lit.at(middle + Vec2(22, 0)), Color3B(51, 128, 73))); /* lime at 70 */
    EXPECT(lit.at(middle + Vec2(80, 0)) == Color3B::WHITE &&
           !isDrawn(lit.at(middle + Vec2(102, 0))));
    EXPECT(unit->getColor() == Color3B::RED && unit->getDisplayedOpacity() == 70 &&
           unit->isVisible());
    EXPECT(unit->getChildrenCount() == 1 && unit->siblings == 1 && unit->updates == 0);
    EXPECT(unit->getBoundingBox().equals(box));

    EXPECT(!setEffect(unit, "glwo 3") && sepglow::getLook(unit));
    EXPECT(!setEffect(unit, nullptr) && !sepglow::getLook(unit));
    EXPECT_SAME(shoot(), plain, 0);
}

CASE(anEffectKeepsItsNodesTurnAmongOthers)
{
    Node *under = square(), *lit = square(), *over = square(), *inner = square();
    under->setColor(Color3B::RED);
    over->setColor(Color3B::BLUE);
    inner->setColor(Color3B::YELLOW);
    show(under, middle - Vec2(30, 0));
    lit->setPosition(middle);
    over->setPosition(middle + Vec2(30, 0));
    inner->setPosition(20, 50);
    lit->addChild(inner, -1);
    stage()->addChild(over, 2);
    stage()->addChild(with(outline, lit), 1);
    const Shot shot = shoot();
    EXPECT(isGreen(shot.at(middle - Vec2(22, 0))) && isGreen(shot.at(middle + Vec2(0, 22))));
    EXPECT(shot.at(middle + Vec2(22, 0)) == Color3B::BLUE &&
           shot.at(middle + Vec2(0, 30)) == Color3B::YELLOW);
}

CASE(anEffectFollowsAnAnimateAndBakesEachFrameOnce)
{
    const Shot first = shootAlone(baked(layered)),
               second = shootAlone(baked(layered, "button.png"));
    Sprite *sprite = show(with(layered, rocket()), middle);
    auto frames =
        Animation::createWithSpriteFrames({frameOf("rocket.png"), frameOf("button.png")}, 0.1F);
    sprite->runAction(RepeatForever::create(Animate::create(frames)));
    play(2, 0.05F);
    EXPECT_SAME(shoot(), first, sameAsBaked);
    play(1, 0.1F);
    EXPECT_SAME(shoot(), second, sameAsBaked);
    const uint64_t before = passes();
    play(8, 0.05F);
    EXPECT(passes() == before);
}

CASE(aSpriteKeepsItsOwnShader)
{
    Sprite *plain = rocket();
    makeGrey(plain);
    const Color3B grey = shootAlone(plain).at(middle + Vec2(12, 13));
    EXPECT(grey.r == grey.b && grey != shootAlone(rocket()).at(middle + Vec2(12, 13)));
    for (int way = 0; way < 2; way++) {
        auto sprite = static_cast<Sprite *>(styled(way, outline));
        makeGrey(sprite);
        const Shot shot = shootAlone(sprite, "own-shader");
        EXPECT(shot.at(middle + Vec2(12, 13)) == grey && shot.count(isGreen) > 500);
    }
}

CASE(oneStrengthFadesAllAndAnActionTweensIt)
{
    for (int way = 0; way < ways; way++) {
        square();
        const Shot plain = shootAlone(Sprite::create("square.png"));
        Node *node = show(styled(way, outline, "square.png"), middle);
        node->runAction(sepglow::StrengthTo::create(0.2F, 0));
        play(2, 0.1F);
        const Shot half = shoot();
        EXPECT(isNear(half.at(middle + Vec2(22, 0)), Color3B(35, 168, 50)) &&
               half.at(middle) == Color3B::WHITE);
        play(2, 0.1F);
        EXPECT_SAME(shoot(), plain, 0);
    }
}

CASE(aNewPaintIsOneNodesOwnAndANewLengthBakes)
{
    const Shot red = shootAlone(baked("glow 12\nglow-color red"));
    const Shot wide = shootAlone(baked("glow 20\nglow-color red"));
    const Shot cyan = shootAlone(baked("glow 12\nglow-color cyan"));
    for (int way = 0; way < ways; way++) {
        RefPtr<Node> other = styled(way, "glow 12\nglow-color cyan");
        sepglow::Look *look =
            sepglow::getLook(show(styled(way, "glow 12\nglow-color cyan"), middle));
        play(1);
        const uint64_t before = passes();
        EXPECT(look->setOption("glow-color", "blue") && !look->setOption("glow-color", "blau"));
        look->getPaint().glow_color = {1, 0, 0, 1};
        EXPECT_SAME(shoot(), red, sameAsBaked);
        EXPECT(passes() == before);
        EXPECT(look->setNumbers("glow", {20}));
        EXPECT_SAME(shoot(), wide, sameAsBaked);
        EXPECT_SAME(shootAlone(other), cyan, sameAsBaked);
    }
    auto bare = EffectSprite::create("rocket.png", nullptr);
    bare->getPaint(3).glow_strength = 5;
    EXPECT(shootAlone(bare).count(isDrawn) > 1000);
}

CASE(aPaintTakesARampOfTheGames)
{
    const Shot wanted = shootAlone(baked("stroke 2\nfill red"));
    sepglow_ramp ramp;
    sepglow_ramp_init(&ramp, sizeof ramp);
    ramp.stop_count = 1;
    ramp.stops[0].color = {0, 0, 1, 1};
    sepglow::getLook(show(styled(1, "stroke 2"), middle))->getPaint().fill_ramp = &ramp;
    play(1);
    ramp.stops[0].color = {1, 0, 0, 1};
    EXPECT_SAME(shoot(), wanted, sameAsBaked);
    stage()->removeAllChildren();
}

CASE(aBreathStopsWhileTheDirectorIsPaused)
{
    show(styled(1, "glow 16\nglow-color lime\nbreathe\nperiod 1"), middle);
    const Shot start = shoot();
    play(2, 0.13F);
    const Shot later = shoot();
    EXPECT(difference(start, later) > 10);
    Director::getInstance()->pause();
    play(2, 0.13F);
    EXPECT_SAME(shoot(), later, 0);
    Director::getInstance()->resume();
}

CASE(aWarmStyleCompilesNothing)
{
    const std::string style =
        "stroke 5\nbevel 3\ninner-glow 7\nglow 30\nlayer\nstroke 9\nstroke-color red";
    EXPECT(Effect::create(style)->warmUp());
    const uint64_t before = sepglow::getStats().programs;
    for (int way = 0; way < ways; way++) {
        Node *node = show(styled(way, style), middle);
        play(1);
        node->setOpacity(100);
        play(1);
    }
    EXPECT(sepglow::getStats().programs == before);
}

CASE(anEffectSurroundsShapesAndParticles)
{
    auto shapes = DrawNode::create();
    shapes->drawSolidCircle(Vec2(-150, 40), 30, 0, 24, Color4F::WHITE);
    expectOutlined("shapes", holding(holding(Node::create(), shapes), square()));

    auto sparks = ParticleSystemQuad::createWithTotalParticles(8);
    sparks->setTexture(square()->getTexture());
    sparks->setStartColor(Color4F::WHITE);
    sparks->setEndColor(Color4F::WHITE);
    sparks->setStartSize(12);
    sparks->setEndSize(12);
    sparks->setLife(1000);
    sparks->setPosVar(Vec2(200, 100));
    sparks->setPositionType(ParticleSystem::PositionType::GROUPED);
    sparks->addParticles(8);
    expectOutlined("particles", holding(holding(Node::create(), sparks), square()));
}

CASE(anEffectSurroundsAllOfAWidget)
{
    square();
    paintFile("bar.png", 200, 10, [](int, int) { return Color4B::WHITE; });
    expectOutlined("slider", ui::Slider::create("bar.png", "square.png"));

    auto text = ui::Text::create("HIT", "font.ttf", 48);
    text->enableShadow(Color4B::BLACK, Size(30, -30));
    expectOutlined("text", text);
    expectOutlined("system-font", Label::createWithSystemFont("HIT", "", 48));

    auto button = ui::Button::create("bar.png");
    button->setZoomScale(0.5F);
    button->setPressedActionEnabled(true);
    RefPtr<Node> kept = show(button, middle);
    button->setHighlighted(true);
    play(10);
    stage()->removeAllChildren();
    expectOutlined("pressed", button);
    EXPECT(shoot().box(isGreen).size.width > 300);

    auto slices = ui::Scale9Sprite::create("square.png");
    slices->setContentSize(Size(300, 90));
    expectOutlined("slices", slices);
}

CASE(anEffectLeavesALayoutAndItsPartsAlone)
{
    square();
    auto list = ui::VBox::create(Size(200, 200));
    auto second = ui::Button::create("square.png");
    second->setTitleText("A");
    second->setTitleFontSize(30);
    second->setTitleColor(Color3B::BLACK);
    list->addChild(with(outline, ui::ImageView::create("square.png")));
    list->addChild(second);
    setEffect(second->getTitleRenderer(), "stroke 2\nstroke-color red");
    const Shot shot = shootAlone(list, "layout");
    EXPECT(second->getPosition() == Vec2(20, 140) && list->getChildrenCount() == 2);
    EXPECT(shot.box(isGreen).equals(Rect(476, 476, 48, 48)));
    EXPECT(shot.count([](const Color3B &color) { return isNear(color, Color3B::RED, 30); }) > 50);
}

CASE(aLabelIsBakedWhenItChangesAndFadesWithoutABake)
{
    const Shot wanted = shootAlone(with(outline, makeLabel("10")));
    EXPECT(wanted.box(isGreen).containsPoint(middle - Vec2(20, 10)));
    Label *label = show(with(outline, makeLabel("11")), middle);
    EXPECT(difference(shoot(), wanted) > 100);
    label->setString("10");
    EXPECT_SAME(shoot("label"), wanted, 0);
    const uint64_t before = passes();
    label->setPositionX(100);
    play(3);
    EXPECT(passes() == before);
    label->setOpacity(128);
    label->setString("100");
    EXPECT(shoot().count([](const Color3B &color) { return isNear(color, Color3B(35, 168, 50)); }) >
           500);
    EXPECT(label->getOpacity() == 128 && label->getDisplayedOpacity() == 128);

    sepglow::getLook(label)->setCached(true);
    const Shot cached = shoot();
    label->setTextColor(Color4B::RED);
    EXPECT_SAME(shoot(), cached, 0);
    sepglow::getLook(label)->refresh();
    EXPECT(difference(shoot(), cached) > 100);
}

CASE(anEffectNodeKeepsItsColourWithNoEffect)
{
    auto node =
        holding(EffectNode::create(Effect::create(outline)), holding(Node::create(), square()));
    node->setColor(Color3B::RED);
    node->setOpacity(70);
    EXPECT(isNear(shootAlone(node).at(middle), Color3B(121, 58, 73)));
    node->setEffect(nullptr);
    const Shot shot = shoot();
    EXPECT(isNear(shot.at(middle), Color3B(121, 58, 73)) &&
           shot.box(isDrawn).size.equals(Size(40, 40)));
}

CASE(aSmallChildOfALargeNodeStaysSharp)
{
    auto nest = [](Node *parent) {
        Node *child = rocket();
        child->setScale(0.15F);
        parent->setScale(3);
        return holding(parent, child);
    };
    const Shot plain = shootAlone(nest(Node::create()));
    const Shot lit = shootAlone(nest(EffectNode::create(Effect::create(outline))), "scaled");
    /* The two sample the art at different places, so compare how much detail each has. */
    auto detail = [](const Shot &shot) {
        int steps = 0;
        for (int y = -12; y < 20; y++)
            for (int x = -7; x < 7; x++)
                steps = std::max(
                    steps, std::abs(shot.at(480 + x, 320 + y).r - shot.at(481 + x, 320 + y).r));
        return steps;
    };
    EXPECT(detail(plain) > 100 && detail(lit) > 0.7 * detail(plain));
    EXPECT(std::abs(lit.box(isGreen).size.height - plain.box(isDrawn).size.height - 24) <= 3);
}

CASE(nodesNest)
{
    Node *inner = with("stroke 4\nstroke-color red", makeLabel("I"));
    Node *outer = with(outline, holding(holding(Node::create(), inner),
                                        with("stroke 4\nstroke-color red", square())));
    inner->setPositionX(100);
    Shot shot = shootAlone(outer, "nested");
    EXPECT(isNear(shot.at(middle + Vec2(22, 0)), Color3B::RED) &&
           isGreen(shot.at(middle + Vec2(26, 0))));
    const uint64_t before = passes();
    play(2);
    EXPECT(passes() == before);
    sepglow::getLook(inner)->setOption("stroke-color", "blue");
    EXPECT(shoot().count([](const Color3B &color) { return isNear(color, Color3B::BLUE); }) > 100);
}

CASE(nodesAreClippedAsSpritesAre)
{
    auto clip = [](bool scissor, Node *node) {
        auto layout = ui::Layout::create();
        layout->setContentSize(Size(50, 200));
        layout->setClippingEnabled(true);
        layout->setClippingType(scissor ? ui::Layout::ClippingType::SCISSOR
                                        : ui::Layout::ClippingType::STENCIL);
        node->setPosition(10, 10);
        return holding(layout, node);
    };
    for (bool scissor : {false, true}) {
        const Shot wanted = shootAlone(clip(scissor, baked(layered)));
        for (int way = 0; way < ways; way++)
            EXPECT_SAME(shootAlone(clip(scissor, styled(way, layered))), wanted, sameAsBaked);
    }
    expectOutlined("clipped-inside", clip(false, square()));
}

CASE(nodesDrawIntoARenderTexture)
{
    const Shot wanted = shootAlone(baked(layered));
    for (int way = 0; way < ways; way++) {
        auto target = RenderTexture::create(screenWidth, screenHeight);
        RefPtr<Node> node = styled(way, layered);
        node->setPosition(middle);
        target->beginWithClear(backdrop.r / 255.0F, backdrop.g / 255.0F, backdrop.b / 255.0F, 1);
        sepglow::visit(node);
        target->end();
        EXPECT_SAME(shootAlone(target), wanted, sameAsBaked);
    }
}

CASE(aSpriteFollowsItsRenderTexture)
{
    RefPtr<RenderTexture> target = RenderTexture::create(200, 200);
    RefPtr<Sprite> brush = square();
    auto frame =
        SpriteFrame::createWithTexture(target->getSprite()->getTexture(), Rect(0, 0, 200, 200));
    show(EffectSprite::create(frame, Effect::create(outline)), middle);
    for (float x : {50.0F, 150.0F}) {
        brush->setPosition(x, 100);
        target->beginWithClear(0, 0, 0, 0);
        brush->visit();
        target->end();
        EXPECT(shoot().box(isGreen).equals(Rect(356 + x, 296, 48, 48)));
    }
}

CASE(refreshShowsNewPixelsOfATexture)
{
    Sprite *sprite = show(with(outline, square()), middle);
    play(1);
    std::vector<Color4B> clear(40 * 20, Color4B(0, 0, 0, 0));
    sprite->getTexture()->updateWithData(clear.data(), 0, 0, 40, 20);
    sepglow::getLook(sprite)->refresh();
    EXPECT(shoot().box(isGreen).equals(Rect(456, 296, 48, 28)));
}

CASE(aProgressTimerShowsItsSpritesEffect)
{
    const Shot wanted = shootAlone(baked(layered));
    for (int way = 0; way < 2; way++) {
        auto timer = ProgressTimer::create(static_cast<Sprite *>(styled(way, layered)));
        timer->setPercentage(100);
        EXPECT_SAME(shootAlone(timer), wanted, sameAsBaked);
        timer->setPercentage(40);
        const Shot part = shoot("progress");
        EXPECT(part.count(isGreen) > 200 && part.box(isGreen).getMinX() > middle.x - 6);
    }
}

CASE(nodesShowFromTheFirstFrameOfAScene)
{
    auto scene = Scene::create();
    Node *node = with(outline, square());
    ssize_t seen = 0;
    node->setPosition(middle);
    node->setOnEnterCallback([&] { seen = scene->getChildrenCount(); });
    scene->addChild(node);
    const ssize_t children = scene->getChildrenCount();
    Director::getInstance()->replaceScene(TransitionMoveInL::create(0.2F, scene));
    play(3, 0.08F);
    EXPECT(shoot("transition").count(isGreen) > 3 * 4 * 40); /* between pixels, the rim is soft */
    play(5, 0.1F);
    Director::getInstance()->pushScene(Scene::create());
    play(1);
    Director::getInstance()->popScene();
    EXPECT(shoot().count(isGreen) > 500 && seen == children &&
           scene->getChildrenCount() == children);
}

CASE(nodesShowWhileEventsAreOff)
{
    Director::getInstance()->getEventDispatcher()->setEnabled(false);
    Label *label = show(with(outline, makeLabel("1")), middle);
    const int one = shoot().count(isGreen);
    label->setString("11");
    EXPECT(one > 200 && shoot().count(isGreen) > 1.5 * one);
    Director::getInstance()->getEventDispatcher()->setEnabled(true);
}

CASE(nodesThatStayTheSameShareACallAndAreNotBakedAgain)
{
    for (int way = 0; way < ways; way++) {
        stage()->removeAllChildren();
        for (int i = 0; i < 20; i++) {
            stage()->addChild(styled(way, outline));
            stage()->getChildren().back()->setPosition(40.0F * i + 80, 300);
        }
        play(2);
        const sepglow_stats before = sepglow::getStats();
        stage()->getChildren().back()->setRotation(30);
        play(1);
        EXPECT(passes() == before.passes &&
               sepglow::getStats().draw_calls == before.draw_calls + 1);
    }
}

CASE(nodesAreCulledOnlyWhenTheirEffectIsOffScreen)
{
    square();
    for (int way = 0; way < ways; way++) {
        Node *node = show(styled(way, outline, "square.png"), Vec2(-40, 300));
        const uint64_t before = sepglow::getStats().draw_calls;
        play(2);
        EXPECT(sepglow::getStats().draw_calls == before);
        node->setPositionX(-22);
        EXPECT(isGreen(shoot().at(0, 300)));
    }
}

CASE(anEffectPinsNoTextureAndItsMemoryComesBack)
{
    sepglow::trim();
    const uint64_t before = memory();
    RefPtr<Effect> shared = Effect::create("glow 16\nstroke 3");
    TextureCache *cache = Director::getInstance()->getTextureCache();
    paintFile("large.png", 900, 900, [](int, int) { return Color4B::WHITE; });
    show(EffectSprite::create("large.png", shared), middle);
    play(1);
    EXPECT(memory() > before + 4000000);
    stage()->removeAllChildren();
    cache->removeUnusedTextures();
    EXPECT(!cache->getTextureForKey("large.png"));
    Director::getInstance()->getRunningScene()->setVisible(false);
    play(750);
    EXPECT(memory() <= before);
}

CASE(nodesComeBackAfterALostContext)
{
    /* The event alone: the engine's own objects are still good, and sepglow's are abandoned. */
    const Shot wanted = shootAlone(baked(layered));
    for (int way = 0; way < ways; way++) {
        shootAlone(styled(way, layered));
        Director::getInstance()->getEventDispatcher()->dispatchCustomEvent(
            EVENT_RENDERER_RECREATED);
        EXPECT(passes() == 0);
        EXPECT_SAME(shoot(), wanted, sameAsBaked);
    }
}

CASE(aNodeTurnsInDepth)
{
    Director::getInstance()->setProjection(Director::Projection::_3D);
    Director::getInstance()->getRunningScene()->getDefaultCamera()->initDefault();
    auto turn = [](Node *node) {
        node->setRotation3D(Vec3(20, 50, 0));
        return node;
    };
    const Rect wanted = shootAlone(turn(baked(outline))).box(isDrawn);
    for (int way = 0; way < ways; way++) {
        const Rect box = shootAlone(turn(styled(way, outline))).box(isDrawn);
        EXPECT(box.origin.fuzzyEquals(wanted.origin, 1) &&
               Vec2(box.size).fuzzyEquals(wanted.size, 1));
    }
    Director::getInstance()->setProjection(Director::Projection::_2D);
}

CASE(pixelArtStaysBlocky)
{
    paintFile("cross.png", 11, 13, [](int x, int y) {
        return x == 5 || y == 4 || (x + y) % 5 == 0 ? Color4B::WHITE : Color4B(0, 0, 0, 0);
    });
    frameOf("cross.png")->getTexture()->setAliasTexParameters();
    const char *style = "stroke 1 lime\npixel-art\nlayer\nglow 0 black\nglow-offset 2, 2";
    auto enlarge = [](Node *node) {
        node->setScale(8);
        return node;
    };
    const Shot wanted = shootAlone(enlarge(baked(style, "cross.png")), "pixel-art");
    EXPECT(wanted.count(isGreen) % 64 == 0);
    for (int way = 0; way < ways; way++)
        EXPECT_SAME(shootAlone(enlarge(styled(way, style, "cross.png"))), wanted, 1);
}

CASE(anEffectSurroundsAPolygonABatchAndAStreak)
{
    expectOutlined("polygon", Sprite::create(AutoPolygon::generatePolygon("button.png")));

    auto batch = SpriteBatchNode::createWithTexture(square()->getTexture());
    Sprite *tile = square();
    batch->addChild(with("stroke 9 red", tile)); /* refused, and drawn plain */
    expectOutlined("batch", batch);
    EXPECT(shoot().box(isDrawn).size.equals(Size(48, 48)));

    auto streak = MotionStreak::create(100, 1, 20, Color3B::WHITE, "square.png");
    show(with(outline, holding(Node::create(), streak)));
    for (int i = 0; i < 8; i++) {
        streak->setPosition(200.0F + 50 * i, 300);
        play(1);
    }
    EXPECT(shoot("streak").box(isGreen).size.width > 300);
}

CASE(eachCameraDrawsItsOwnNodes)
{
    square();
    Camera *camera = Camera::create();
    camera->setCameraFlag(CameraFlag::USER1);
    camera->setDepth(1);
    camera->setPositionX(camera->getPositionX() - 200);
    for (int way = 0; way < ways; way++) {
        show(styled(way, outline, "square.png"), middle)->setCameraMask(1 | 2);
        stage()->addChild(camera);
        camera->retain();
        EXPECT(shoot().box(isGreen).equals(Rect(456, 296, 248, 48)));
        stage()->getChildren().front()->setCameraMask(2);
        EXPECT(shoot().box(isGreen).equals(Rect(656, 296, 48, 48)));
        camera->removeFromParent();
        camera->autorelease();
    }
}

CASE(aNodeThatIsTooLargeDrawsPlain)
{
    Node *far = square();
    far->setPositionX(100000);
    EXPECT(shootAlone(with(outline, holding(holding(Node::create(), square()), far))).at(middle) ==
           Color3B::WHITE);
    far->setPositionX(100);
    EXPECT(shoot().box(isGreen).size.equals(Size(148, 48)));
}

CASE(gallery)
{
    int column = 0;
    for (const char *name : {"gold", "neon", "sticker", "logo"}) {
        Node *row[] = {rocket(), makeLabel("Level 7"), ui::Button::create("button.png")};
        for (int i = 0; i < 3; i++) {
            row[i]->setPosition(120.0F + 240 * column, 500.0F - 180 * i);
            row[i]->setScale(i == 2 ? 0.8F : 1);
            stage()->addChild(with(builtInStyle(name), row[i]));
        }
        column++;
    }
    EXPECT(shoot("gallery").count(isDrawn) > 100000);
}
