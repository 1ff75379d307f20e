/* Runs scenes in a window of the engine, and looks at their pixels. See build-aux/test-cocos. */
#ifndef HARNESS_H
#define HARNESS_H

#include "sepglow_cocos2d.h"
#include "ui/CocosGUI.h"

using namespace cocos2d;

const int screenWidth = 960, screenHeight = 640;
const Vec2 middle(480, 320);
const Color3B backdrop(70, 80, 100);

/* A screenshot. As in the engine, y runs up. */
struct Shot {
    std::vector<uint8_t> bytes;

    Color3B at(int x, int y) const;
    Color3B at(const Vec2 &point) const;
    int count(const std::function<bool(const Color3B &)> &matches) const;
    /* The smallest rectangle that holds all the pixels that match. */
    Rect box(const std::function<bool(const Color3B &)> &matches) const;
};

bool isDrawn(const Color3B &color);
bool isGreen(const Color3B &color);
bool isNear(const Color3B &color, const Color3B &wanted, int tolerance = 2);
int difference(const Shot &one, const Shot &other);

/* Empties the scene, puts the node in it, and returns that. */
Node *show(Node *node);
template <typename Kind> Kind *show(Kind *node, const Vec2 &position)
{
    node->setPosition(position);
    show(node);
    return node;
}
/* The parent of what is shown. */
Node *stage();

void play(int frames, float seconds = 1 / 60.0F);
/* Draws a frame in which no time passes. With a name, it is also saved as a PNG. */
Shot shoot(const std::string &name = "");

SpriteFrame *frameOf(const std::string &file);
/* Writes a PNG into the working folder, and returns its name. */
std::string paintFile(const std::string &name, int width, int height,
                      const std::function<Color4B(int x, int y)> &colorAt);
std::string builtInStyle(const std::string &name);
Label *makeLabel(const std::string &text);

void expect(bool holds, const std::string &what, int line);
void expectSame(const Shot &one, const Shot &other, int tolerance, const std::string &what,
                int line);
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define EXPECT_SAME(one, other, tolerance) expectSame(one, other, tolerance, #one, __LINE__)

struct Case {
    Case(const char *name, void (*body)());
};
#define CASE(name)                                                                                 \
    static void name();                                                                            \
    static Case name##Case(#name, name);                                                           \
    static void name()

#endif
