/* Baked frames. These cases run twice: baked by the GL, and on the CPU as with Metal. */
#include "harness.h"

namespace
{

const char *const outline = "stroke 4\nstroke-color lime";

/* The core's own picture of a file, as a frame of that file's size. */
SpriteFrame *renderOnCpu(const std::string &file, const std::string &text)
{
    Image image;
    image.initWithImageFile(file);
    sepglow_style *style;
    sepglow_rect box;
    sepglow_pixels sprite, result;
    sepglow_style_parse(text.data(), text.size(), &style, nullptr);
    sepglow_style_bounds(style, image.getWidth(), image.getHeight(), &box, nullptr);
    sepglow_pixels_init(&sprite, sizeof sprite);
    sprite.premultiplied = 1;
    result = sprite;
    sprite.width = image.getWidth();
    sprite.height = image.getHeight();
    sprite.data = image.getData();
    std::vector<uint8_t> bytes(4 * box.width * box.height);
    result.width = box.width;
    result.height = box.height;
    result.data = bytes.data();
    EXPECT(!sepglow_style_render(style, &sprite, box.x, box.y, &result, nullptr));
    sepglow_style_destroy(style);

    auto picture = new Image;
    auto texture = new Texture2D;
    picture->autorelease();
    texture->autorelease();
    picture->initWithRawData(bytes.data(), bytes.size(), box.width, box.height, 8, true);
    texture->initWithImage(picture);
    const Vec2 offset(box.x + (box.width - sprite.width) / 2.0F,
                      (sprite.height - box.height) / 2.0F - box.y);
    return SpriteFrame::createWithTexture(texture, Rect(0, 0, box.width, box.height), false, offset,
                                          Size(sprite.width, sprite.height));
}

Shot shootFrame(SpriteFrame *frame, const std::string &name = "")
{
    show(Sprite::createWithSpriteFrame(frame), middle);
    return shoot(name);
}

/* 30 x 20, with a red top left corner. */
Color4B flagAt(int x, int y)
{
    return x < 10 && y < 10 ? Color4B::RED : Color4B::WHITE;
}

/* The flag at 10, 4 of 60 x 40, trimmed and turned, between two blue neighbours. */
void writeSheet()
{
    paintFile("sheet.png", 40, 30,
              [](int x, int y) { return x < 10 || x >= 30 ? Color4B::BLUE : flagAt(y, 29 - x); });
    paintFile("untrimmed.png", 60, 40, [](int x, int y) {
        return x >= 10 && x < 40 && y >= 4 && y < 24 ? flagAt(x - 10, y - 4) : Color4B(0, 0, 0, 0);
    });
    ValueMap flag = {{"textureRect", Value("{{10,0},{30,20}}")},
                     {"spriteSize", Value("{30,20}")},
                     {"spriteOffset", Value("{-5,6}")},
                     {"spriteSourceSize", Value("{60,40}")},
                     {"textureRotated", Value(true)},
                     {"aliases", Value(ValueVector{Value("banner")})}};
    ValueMap sheet = {{"frames", Value(ValueMap{{"flag", Value(flag)}})},
                      {"metadata", Value(ValueMap{{"format", Value(3)}})}};
    FileUtils::getInstance()->writeValueMapToFile(sheet, "sheet.plist");
}

ui::Button *showButton(SpriteFrame *frame, const Size &size)
{
    SpriteFrameCache::getInstance()->removeSpriteFrameByName("face");
    SpriteFrameCache::getInstance()->addSpriteFrame(frame, "face");
    auto button = ui::Button::create("face", "", "", ui::Widget::TextureResType::PLIST);
    button->setScale9Enabled(true);
    button->setContentSize(size);
    return show(button, middle);
}

bool isWhite(const Color3B &color)
{
    return color.r > 160 && color.b > 160;
}

} // namespace

CASE(framesShowTheCoresPicture)
{
    const char *style = "glow 12\nglow-color cyan\nfill #fff3b0, #e8a010\nlayer\nglow 5\n"
                        "glow-color #0009\nglow-offset 7, 11";
    const Shot wanted = shootFrame(renderOnCpu("rocket.png", style));
    EXPECT_SAME(shootFrame(sepglow::bakeFrame(frameOf("rocket.png"), style), "frame"), wanted, 6);
}

CASE(framesOfASheetKeepTheirPlaceAndAliases)
{
    writeSheet();
    const char *style = "stroke 3\nstroke-shape square\nstroke-color lime\nfill #0000, #0008";
    const Shot wanted = shootFrame(renderOnCpu("untrimmed.png", style));
    EXPECT(wanted.box(isDrawn).equals(Rect(457, 313, 36, 26)));
    EXPECT(sepglow::bakeSheet("sheet.plist", style, "lit/"));
    for (const char *name : {"lit/flag", "lit/banner"})
        EXPECT_SAME(shootFrame(SpriteFrameCache::getInstance()->getSpriteFrameByName(name)), wanted,
                    3);

#ifndef SEPGLOW_COCOS_NO_GL
    sepglow::setEffect(show(Sprite::createWithSpriteFrameName("flag"), middle), style);
    EXPECT_SAME(shoot(), wanted, 3);
    auto group = show(sepglow::EffectNode::create(sepglow::Effect::create(style)), middle);
    group->addChild(Sprite::createWithSpriteFrameName("flag"));
    EXPECT_SAME(shoot(), wanted, 3);
#endif
}

CASE(framesShareATextureAndKeepTheirOrder)
{
    auto baked = sepglow::bakeFrames({frameOf("rocket.png"), frameOf("button.png")}, outline);
    EXPECT(baked.size() == 2 && baked.at(0)->getTexture() == baked.at(1)->getTexture());
    EXPECT(baked.at(1)->getOriginalSize().equals(Size(220, 76)));
    EXPECT(!sepglow::bakeFrame(frameOf("rocket.png"), "glwo 4") &&
           !sepglow::bakeFrame(nullptr, outline));
    EXPECT(!sepglow::bakeSheet("none.plist", outline, "lit/"));
}

CASE(framesFillAButtonThatIsLowerThanTheirBorders)
{
    paintFile("panel.png", 140, 190, [](int, int) { return Color4B::WHITE; });
    RefPtr<SpriteFrame> baked =
        sepglow::bakeFrame(frameOf("panel.png"), "glow 22\nglow-color lime");
    for (const Size &size : {Size(260, 60), Size(260, 150), Size(60, 260), Size(260, 300)}) {
        showButton(baked, size);
        const Shot shot = shoot(size.height == 60 ? "low-button" : "");
        EXPECT(shot.box(isWhite).equals(Rect(middle - size / 2, size)));
        const Rect glow = shot.box(isDrawn);
        EXPECT(Vec2(glow.getMidX(), glow.getMidY()).distance(middle) <= 1);
        EXPECT(glow.size.width > size.width + 10 && glow.size.height > size.height + 10);
    }
}

CASE(framesOfANinePatchKeepItsInsetsAndLoseItsMarkers)
{
    /* A white face of 60 x 60, whose red margin of 6 lies within insets of 8. */
    paintFile("patch.9.png", 62, 62, [](int x, int y) {
        const int inX = std::min(x, 61 - x), inY = std::min(y, 61 - y);
        if (inX == 0 || inY == 0)
            return (x == 0 && inY > 8) || (y == 0 && inX > 8) ? Color4B::BLACK
                                                              : Color4B(0, 0, 0, 0);
        return std::min(inX, inY) <= 6 ? Color4B::RED : Color4B::WHITE;
    });
    SpriteFrame *baked = sepglow::bakeFrame(frameOf("patch.9.png"), outline);
    EXPECT(baked->getOriginalSize().equals(Size(60, 60)));
    show(ui::Scale9Sprite::createWithSpriteFrame(baked), middle)->setContentSize(Size(300, 30));
    const Shot shot = shoot("nine-patch");
    EXPECT(shot.box(isWhite).equals(Rect(336, 311, 288, 18)));
    EXPECT(shot.box(isGreen).equals(Rect(326, 301, 308, 38)));
    EXPECT(shot.count([](const Color3B &color) { return isNear(color, Color3B::BLACK, 40); }) == 0);
}

CASE(framesLeaveNoMemoryBehind)
{
    paintFile("large.png", 1500, 1500, [](int, int) { return Color4B::WHITE; });
    sepglow::trim();
    const sepglow_stats before = sepglow::getStats();
    EXPECT(sepglow::bakeFrame(frameOf("large.png"), "glow 16\nstroke 3") != nullptr);
    const sepglow_stats after = sepglow::getStats();
    EXPECT(after.page_bytes + after.scratch_bytes <= before.page_bytes + before.scratch_bytes);
}

#ifdef SEPGLOW_COCOS_NO_GL
CASE(nodesDrawPlainWithNoGl)
{
    const Shot plain = shootFrame(frameOf("rocket.png"));
    sepglow::setEffect(show(Sprite::create("rocket.png"), middle), outline);
    EXPECT_SAME(shoot(), plain, 0);
    show(sepglow::EffectSprite::create("rocket.png", sepglow::Effect::create(outline)), middle);
    EXPECT_SAME(shoot(), plain, 0);
}
#endif
