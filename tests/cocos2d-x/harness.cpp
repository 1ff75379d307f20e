/* Usage: scenes [WORD]. It runs the cases whose names hold the word, in the folder of the art. */
#include "harness.h"

namespace
{

std::vector<std::pair<std::string, void (*)()>> &cases()
{
    static std::vector<std::pair<std::string, void (*)()>> list;
    return list;
}

int failures = 0;
Node *parent;

struct App : Application {
    bool applicationDidFinishLaunching() override
    {
        return true;
    }
    void applicationDidEnterBackground() override
    {
    }
    void applicationWillEnterForeground() override
    {
    }
};

void writeFile(const std::string &name, const uint8_t *pixels, int width, int height, bool opaque)
{
    Image image;
    image.initWithRawData(pixels, 4 * width * height, width, height, 8);
    image.saveToFile(name, opaque);
}

void save(const Shot &shot, const std::string &name)
{
    std::vector<uint8_t> upright;
    for (int y = screenHeight; y-- > 0;) {
        auto row = shot.bytes.begin() + 4 * screenWidth * y;
        upright.insert(upright.end(), row, row + 4 * screenWidth);
    }
    writeFile("shots/" + name + ".png", upright.data(), screenWidth, screenHeight, true);
}

void startScene()
{
    Director *director = Director::getInstance();
    director->setContentScaleFactor(1);
    auto scene = Scene::create();
    scene->addChild(LayerColor::create(Color4B(backdrop)));
    scene->addChild(parent = Node::create());
    director->replaceScene(scene);
    play(1);
    SpriteFrameCache::getInstance()->removeSpriteFrames();
    director->getTextureCache()->removeUnusedTextures();
}

} // namespace

Case::Case(const char *name, void (*body)())
{
    cases().emplace_back(name, body);
}

Color3B Shot::at(int x, int y) const
{
    const uint8_t *pixel = &bytes[4 * (screenWidth * y + x)];
    return Color3B(pixel[0], pixel[1], pixel[2]);
}

Color3B Shot::at(const Vec2 &point) const
{
    return at(static_cast<int>(point.x), static_cast<int>(point.y));
}

int Shot::count(const std::function<bool(const Color3B &)> &matches) const
{
    int found = 0;
    for (int i = 0; i < screenWidth * screenHeight; i++)
        found += matches(at(i, 0));
    return found;
}

Rect Shot::box(const std::function<bool(const Color3B &)> &matches) const
{
    Rect all;
    for (int i = 0; i < screenWidth * screenHeight; i++) {
        if (!matches(at(i, 0)))
            continue;
        const Rect pixel(i % screenWidth, i / screenWidth, 1, 1);
        all = all.size.width > 0 ? all.unionWithRect(pixel) : pixel;
    }
    return all;
}

bool isNear(const Color3B &color, const Color3B &wanted, int tolerance)
{
    return std::abs(color.r - wanted.r) <= tolerance && std::abs(color.g - wanted.g) <= tolerance &&
           std::abs(color.b - wanted.b) <= tolerance;
}

bool isDrawn(const Color3B &color)
{
    return !isNear(color, backdrop);
}

bool isGreen(const Color3B &color)
{
    return color.g > 200 && color.r < 50 && color.b < 50;
}

int difference(const Shot &one, const Shot &other)
{
    int worst = 0;
    const uint8_t *a = one.bytes.data(), *b = other.bytes.data();
    for (size_t i = 0, size = one.bytes.size(); i < size; i++)
        if (a[i] != b[i] && i % 4 != 3)
            worst = std::max(worst, std::abs(a[i] - b[i]));
    return worst;
}

Node *stage()
{
    return parent;
}

Node *show(Node *node)
{
    parent->removeAllChildren();
    parent->addChild(node);
    return node;
}

void play(int frames, float seconds)
{
    while (frames--)
        Director::getInstance()->mainLoop(seconds);
}

Shot shoot(const std::string &name)
{
    Shot shot;
    shot.bytes.resize(4 * screenWidth * screenHeight);
    /* Not in an event, since a transition turns those off. */
    struct Reader : Node {
#if COCOS2D_VERSION >= 0x00040000
        CallbackCommand command;
#else
        CustomCommand command;
#endif
        void visit(Renderer *renderer, const Mat4 &, uint32_t) override
        {
            renderer->addCommand(&command);
        }
    } reader;
    reader.command.func = [&] {
        glReadPixels(0, 0, screenWidth, screenHeight, GL_RGBA, GL_UNSIGNED_BYTE, shot.bytes.data());
    };
    Director::getInstance()->setNotificationNode(&reader);
    play(1, 0);
    Director::getInstance()->setNotificationNode(nullptr);
    if (!name.empty())
        save(shot, name);
    return shot;
}

SpriteFrame *frameOf(const std::string &file)
{
    Texture2D *texture = Director::getInstance()->getTextureCache()->addImage(file);
    return SpriteFrame::createWithTexture(texture, Rect(Vec2::ZERO, texture->getContentSize()));
}

std::string paintFile(const std::string &name, int width, int height,
                      const std::function<Color4B(int x, int y)> &colorAt)
{
    std::vector<Color4B> pixels;
    for (int i = 0; i < width * height; i++)
        pixels.push_back(colorAt(i % width, i / width));
    writeFile(name, &pixels[0].r, width, height, false);
    return name;
}

std::string builtInStyle(const std::string &name)
{
    return FileUtils::getInstance()->getStringFromFile(name + ".style");
}

Label *makeLabel(const std::string &text)
{
    return Label::createWithTTF(text, "font.ttf", 48);
}

void expect(bool holds, const std::string &what, int line)
{
    if (!holds)
        printf("  line %d: %s\n", line, what.c_str());
    failures += !holds;
}

void expectSame(const Shot &one, const Shot &other, int tolerance, const std::string &what,
                int line)
{
    const int worst = difference(one, other);
    expect(other.count(isDrawn) > 100, "the expected picture is empty", line);
    expect(worst <= tolerance, what + " differs by " + std::to_string(worst), line);
    if (worst > tolerance) {
        save(one, "failure-" + std::to_string(failures) + "-got");
        save(other, "failure-" + std::to_string(failures) + "-wanted");
    }
}

int main(int argc, char **argv)
{
    setvbuf(stdout, nullptr, _IOLBF, 0);
    App app;
    GLContextAttrs attributes = {8, 8, 8, 8, 24, 8, 0};
    GLView::setGLContextAttrs(attributes);
    Director *director = Director::getInstance();
    director->setOpenGLView(
        GLViewImpl::createWithRect("sepglow", Rect(0, 0, screenWidth, screenHeight)));
    /* In perspective, a sprite's texels would miss the pixels' centres by a little. */
    director->setProjection(Director::Projection::_2D);
    FileUtils::getInstance()->setSearchPaths({std::string(getenv("PWD")) + "/"});
    director->runWithScene(Scene::create());
    play(1);

    const std::string word = argc > 1 ? argv[1] : "";
    int failed = 0, ran = 0;
    for (const auto &entry : cases()) {
        const bool isTimed = entry.first == "costs";
        if (isTimed ? word != entry.first : entry.first.find(word) == std::string::npos)
            continue;
        const int before = failures;
        startScene();
        entry.second();
        expect(glGetError() == GL_NO_ERROR, "the GL reports an error", 0);
        printf("%s %s\n", failures > before ? "not ok" : "ok", entry.first.c_str());
        failed += failures > before;
        ran++;
    }
    printf("%d of %d cases failed in %s\n", failed, ran, cocos2dVersion());
    director->end();
    play(1);
    return failed != 0;
}
