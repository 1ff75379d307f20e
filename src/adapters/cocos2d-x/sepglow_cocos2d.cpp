/* SPDX-License-Identifier: MIT */

#include "sepglow_cocos2d.h"

#include "ui/UILayout.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>
#include <tuple>

#define SEPGLOW_COCOS_4 (COCOS2D_VERSION >= 0x00040000)

#ifdef CC_USE_METAL
#error "sepglow needs OpenGL. With Metal, bake your sheets beforehand with `sepglow atlas`."
#endif
#if SEPGLOW_COCOS_4
#include "renderer/backend/opengl/TextureGL.h"
#endif
#if CC_TARGET_PLATFORM != CC_PLATFORM_WIN32
#include <dlfcn.h>
#endif
#if CC_TARGET_PLATFORM == CC_PLATFORM_ANDROID
#include <EGL/egl.h>
#endif

using namespace cocos2d;

namespace sepglow
{
namespace
{

/* ---- What differs between platforms and versions ---------------------------------------- */

sepglow_proc loadGl(void *, const char *name)
{
#if CC_TARGET_PLATFORM == CC_PLATFORM_WIN32
    /* Not through GLFW: the copy that was initialised is inside the engine's DLL. */
    PROC proc = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    return reinterpret_cast<sepglow_proc>(proc ? proc : wglGetProcAddress(name));
#else
    auto proc = reinterpret_cast<sepglow_proc>(dlsym(RTLD_DEFAULT, name));
#if CC_TARGET_PLATFORM == CC_PLATFORM_ANDROID
    proc = proc ? proc : eglGetProcAddress(name); /* an extension's */
#endif
    return proc;
#endif
}

const Mat4 &getProjection()
{
    return Director::getInstance()->getMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
}

/* The engine has no public way to its queues, or to draw a node with no camera culling it. */
struct Queues : Renderer {
    static RenderQueue &of(const RenderCommand *group)
    {
        auto &queues = Director::getInstance()->getRenderer()->*(&Queues::_renderGroups);
        return queues[static_cast<const GroupCommand *>(group)->getRenderQueueID()];
    }
};

struct Cameras : Camera {
    static Camera *&visiting()
    {
        return _visitingCamera;
    }
};

#if SEPGLOW_COCOS_4

using Callback = CallbackCommand;
using Format = backend::PixelFormat;
const Format depthAndStencil = Format::D24S8;

GLuint nameOf(Texture2D *texture)
{
    return static_cast<backend::Texture2DGL *>(texture->getBackendTexture())->getHandler();
}

void filterWithMipmaps(Texture2D *texture)
{
    const auto clamp = backend::SamplerAddressMode::CLAMP_TO_EDGE;
    texture->setTexParameters({backend::SamplerFilter::LINEAR,
                               backend::SamplerFilter::LINEAR_MIPMAP_LINEAR, clamp, clamp});
}

/* 4.0 binds its framebuffer, scissor and stencil only when it draws. So it draws no vertices. */
void setDrawCallback(CustomCommand &command, const std::function<void()> &draw)
{
    auto program = backend::Program::getBuiltinProgram(backend::ProgramType::POSITION_COLOR);
    command.getPipelineDescriptor().programState = new backend::ProgramState(program);
    command.setDrawType(CustomCommand::DrawType::ARRAY);
    command.createVertexBuffer(sizeof(Vec3), 1, CustomCommand::BufferUsage::STATIC);
    Vec3 unused; /* an unfilled buffer fails an assertion after a lost context */
    command.updateVertexBuffer(&unused, sizeof unused);
    command.setVertexDrawInfo(0, 0);
    command.setAfterCallback(draw);
}

/*
 * Labels and other straight-alpha nodes multiply alpha by itself as they blend. That is harmless on
 * screen, but in a texture it takes up to a quarter off their edges. Here they keep it whole.
 */
void keepAlphaWhole(std::vector<RenderCommand *> &commands)
{
    for (RenderCommand *command : commands) {
        auto &blend = command->getPipelineDescriptor().blendDescriptor;
        if (blend.sourceAlphaBlendFactor == backend::BlendFactor::SRC_ALPHA)
            blend.sourceAlphaBlendFactor = backend::BlendFactor::ONE;
    }
}

#else

using Callback = CustomCommand;
using Format = Texture2D::PixelFormat;
const GLuint depthAndStencil = GL_DEPTH24_STENCIL8;

GLuint nameOf(Texture2D *texture)
{
    return texture->getName();
}

void filterWithMipmaps(Texture2D *texture)
{
    texture->setTexParameters(
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE});
}

void setDrawCallback(CustomCommand &command, const std::function<void()> &draw)
{
    command.func = draw;
}

/* As above. The engine's state cache then takes the straight-alpha blend to be set already. */
void keepAlphaWhole(std::vector<RenderCommand *> &commands)
{
    static CustomCommand setBlend;
    setBlend.func = [] {
        GL::blendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    };
    std::vector<RenderCommand *> mended;
    for (RenderCommand *command : commands) {
        if (command->getType() != RenderCommand::Type::TRIANGLES_COMMAND ||
            static_cast<TrianglesCommand *>(command)->getBlendType().src == GL_SRC_ALPHA)
            mended.push_back(&setBlend);
        mended.push_back(command);
    }
    commands.swap(mended);
}

#endif

void mendBlending(const RenderCommand *group) // NOLINT(misc-no-recursion): groups nest
{
    for (int i = 0; i < RenderQueue::QUEUE_COUNT; i++) {
        auto &commands = Queues::of(group).getSubQueue(static_cast<RenderQueue::QUEUE_GROUP>(i));
        for (RenderCommand *command : commands)
            if (command->getType() == RenderCommand::Type::GROUP_COMMAND)
                mendBlending(command);
        keepAlphaWhole(commands);
    }
}

/* ---- The context ------------------------------------------------------------------------ */

bool fail(const std::string &reason)
{
    log("sepglow: %s", reason.c_str());
    return false;
}

/* Calls back at an event for as long as it lives, ahead of the engine's own listeners. */
class Listener
{
  public:
    Listener(const std::string &event, const std::function<void()> &call)
        : _dispatcher(Director::getInstance()->getEventDispatcher()),
          _listener(EventListenerCustom::create(event, [call](EventCustom *) { call(); }))
    {
        _dispatcher->addEventListenerWithFixedPriority(_listener, -2);
    }
    ~Listener()
    {
        _dispatcher->removeEventListener(_listener);
    }

  private:
    RefPtr<EventDispatcher> _dispatcher;
    RefPtr<EventListener> _listener;
};

/* It holds nullptr once the context has ended, and its masks with it. */
using Context = std::shared_ptr<sepglow_context *>;

Context getContext(sepglow_error &error)
{
    /* These are never destroyed, since the engine may be gone when the program exits. */
    static Context &current = *new Context;
    static auto &listeners = *new std::vector<std::unique_ptr<Listener>>;
    if (current && *current)
        return current;

    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = loadGl;
    current = std::make_shared<sepglow_context *>();
    sepglow_create(&desc, current.get(), &error);
    listeners.clear();
    listeners.emplace_back(new Listener(EVENT_RENDERER_RECREATED, [] {
        sepglow_abandon(*current);
        *current = nullptr;
    }));
    listeners.emplace_back(new Listener(Director::EVENT_RESET, [] {
        sepglow_destroy(*current);
        *current = nullptr;
    }));
    return current;
}

/* ---- Styles and frames ------------------------------------------------------------------ */

using Style = std::unique_ptr<sepglow_style, void (*)(sepglow_style *)>;

Style parseStyle(const std::string &text)
{
    sepglow_style *style = nullptr;
    sepglow_error error;
    if (text.empty())
        fail("the style is empty; was its file found?");
    else if (sepglow_style_parse(text.data(), text.size(), &style, &error))
        fail(error.message);
    for (size_t i = 0; style && sepglow_style_get_warning(style, i, &error); i++)
        log("sepglow: warning: %s", error.message);
    return Style(style, sepglow_style_destroy);
}

sepglow_style_option getOption(const Style &style, const char *name, size_t layer = 0)
{
    sepglow_style_option option = {};
    sepglow_style_get(style.get(), layer, name, &option, sizeof option, nullptr);
    return option;
}

bool asksForNearest(const Style &style)
{
    return getOption(style, "pixel-art").numbers[0] != 0 ||
           getOption(style, "filter").numbers[0] != 0;
}

/* Only the GL knows a texture's filter: the engine does not tell. */
uint32_t filterOf(Texture2D *texture)
{
    GLint bound, enlarging, shrinking;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glBindTexture(GL_TEXTURE_2D, nameOf(texture));
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &enlarging);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &shrinking);
    glBindTexture(GL_TEXTURE_2D, bound);
    if (enlarging == GL_NEAREST)
        return SEPGLOW_FILTER_NEAREST;
    bool mipmaps = shrinking != GL_LINEAR && shrinking != GL_NEAREST;
    return mipmaps ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
}

int32_t whole(float pixels)
{
    return static_cast<int32_t>(std::lround(pixels));
}

sepglow_sprite spriteOf(Texture2D *texture, const Rect &pixels, bool rotated)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = nameOf(texture);
    sprite.texture_width = texture->getPixelsWide();
    sprite.texture_height = texture->getPixelsHigh();
    sprite.x = whole(pixels.origin.x);
    sprite.y = whole(pixels.origin.y);
    sprite.width = whole(pixels.size.width);
    sprite.height = whole(pixels.size.height);
    sprite.rotation = rotated ? SEPGLOW_ROTATION_CW : SEPGLOW_ROTATION_NONE;
    sprite.premultiplied = texture->hasPremultipliedAlpha();
    return sprite;
}

Rect rectOf(int32_t x, int32_t y, int32_t width, int32_t height)
{
    return Rect(static_cast<float>(x), static_cast<float>(y), static_cast<float>(width),
                static_cast<float>(height));
}

const char *const polygonReason =
    "a polygon frame's rectangle may hold parts of other frames; pack the sheet as rectangles, or "
    "put the sprite in an EffectNode";
const char *const etcReason =
    "an ETC1 texture keeps its alpha in a second one; put the sprite in an EffectNode";

} // namespace

struct Masks {
    Context context;
    std::vector<sepglow_mask *> list;
    bool baked = false, nearest = false;
    sepglow_error error = {}; /* why not, if not */

    explicit Masks(size_t count) : list(count)
    {
        context = getContext(error);
        for (sepglow_mask *&mask : list)
            if (*context)
                sepglow_mask_create(*context, &mask, &error);
    }
    ~Masks()
    {
        for (sepglow_mask *mask : list)
            if (*context)
                sepglow_mask_destroy(mask);
    }

    /* Bakes one sprite, with a mask for each layer. */
    void bake(const std::vector<sepglow_recipe> &recipes, const sepglow_sprite &sprite)
    {
        baked = *context != nullptr;
        nearest = sprite.filter == SEPGLOW_FILTER_NEAREST;
        for (size_t i = 0; baked && i < list.size(); i++)
            baked = !sepglow_bake(*context, &recipes[i], &sprite, &list[i], 1, &error);
    }
};

/* ---- Baked frames ----------------------------------------------------------------------- */

namespace
{

/* The engine reloads a texture from its Image after a lost context, so that gets the pixels. */
void keepCopy(Texture2D *texture, Image *image)
{
#if CC_ENABLE_CACHE_TEXTURE_DATA
    GLint bound;
    GLuint framebuffer;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, nameOf(texture), 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, image->getWidth(), image->getHeight(), GL_RGBA, GL_UNSIGNED_BYTE,
                 image->getData());
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
    glDeleteFramebuffers(1, &framebuffer);
    VolatileTextureMgr::addImage(texture, image);
#else
    (void)texture, (void)image;
#endif
}

/* Fills one texture with as many of the items as fit, and appends their places. */
Texture2D *bakePage(sepglow_context *context, uint32_t filter, const sepglow_item *items,
                    size_t count, std::vector<sepglow_atlas_frame> &places, sepglow_error &error)
{
    sepglow_atlas atlas;
    sepglow_atlas_init(&atlas, sizeof atlas);
    atlas.max_size = std::min(Configuration::getInstance()->getMaxTextureSize(), 4096);
    atlas.power_of_two = filter == SEPGLOW_FILTER_MIPMAP;
    atlas.mipmap_levels = atlas.power_of_two ? 3 : 0; /* frames stay apart down to an eighth */
    places.resize(count);
    if (sepglow_atlas_plan(&atlas, items, count, places.data(), &error))
        return nullptr;
    places.resize(atlas.fitted);

    /* In 3.17, only an Image can mark a texture as premultiplied. */
    std::vector<unsigned char> clear(static_cast<size_t>(4) * atlas.width * atlas.height);
    RefPtr<Image> image;
    image.weakAssign(new Image);
    image->initWithRawData(clear.data(), static_cast<ssize_t>(clear.size()), atlas.width,
                           atlas.height, 8, true);
    auto texture = new Texture2D;
    texture->autorelease();
    texture->initWithImage(image, Format::RGBA8888);
    atlas.texture = nameOf(texture);
    if (sepglow_atlas_draw(context, &atlas, items, atlas.fitted, places.data(), &error))
        return nullptr;

    keepCopy(texture, image);
    if (filter == SEPGLOW_FILTER_NEAREST)
        texture->setAliasTexParameters();
    if (filter == SEPGLOW_FILTER_MIPMAP) {
        texture->generateMipmap();
        filterWithMipmaps(texture);
    }
    return texture;
}

SpriteFrame *frameAt(Texture2D *texture, const sepglow_atlas_frame &place, SpriteFrame *source)
{
    /* An offset is that of the rectangle's centre, y up. */
    Rect grown = rectOf(place.left, place.top, place.width, place.height);
    const Size &size = source->getRectInPixels().size;
    Vec2 moved(grown.getMidX() - size.width / 2, size.height / 2 - grown.getMidY());
    auto frame = SpriteFrame::createWithTexture(
        texture, rectOf(place.x, place.y, place.width, place.height), false,
        source->getOffsetInPixels() + moved, source->getOriginalSizeInPixels());
    frame->setAnchorPoint(source->getAnchorPoint());
    if (source->hasCenterRect()) {
        Rect center = CC_RECT_POINTS_TO_PIXELS(source->getCenterRect());
        frame->setCenterRectInPixels(Rect(center.origin - grown.origin, center.size));
    }
    return frame;
}

bool describeFrames(const Vector<SpriteFrame *> &frames, std::vector<sepglow_sprite> &sprites)
{
    for (SpriteFrame *frame : frames) {
        Texture2D *texture = frame->getTexture();
        if (!texture)
            return fail("a frame has no texture");
        if (frame->hasPolygonInfo() || texture->getAlphaTexture())
            return fail(frame->hasPolygonInfo() ? polygonReason : etcReason);
        sprites.push_back(spriteOf(texture, frame->getRectInPixels(), frame->isRotated()));
    }
    return true;
}

} // namespace

Vector<SpriteFrame *> bakeFrames(const Vector<SpriteFrame *> &frames, const std::string &text)
{
    Style style = parseStyle(text);
    std::vector<sepglow_sprite> sprites;
    if (!style || frames.empty() || !describeFrames(frames, sprites))
        return {};

    /* A frame has as many pixels to a point as all other art, so a finer mask would be wasted. */
    sepglow_style_set(style.get(), 0, "scale", "1", nullptr);
    Masks masks(sprites.size());
    bool ok =
        *masks.context && !sepglow_bake_style(*masks.context, style.get(), sprites.data(),
                                              masks.list.data(), sprites.size(), &masks.error);
    std::vector<sepglow_item> items(sprites.size());
    std::vector<uint32_t> filters(sprites.size(), SEPGLOW_FILTER_NEAREST);
    for (size_t i = 0; i < items.size(); i++) {
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].mask = masks.list[i];
        if (!asksForNearest(style))
            filters[i] = filterOf(frames.at(static_cast<ssize_t>(i))->getTexture());
    }

    Vector<SpriteFrame *> baked;
    while (ok && baked.size() < frames.size()) {
        /* A texture has one filter, so a page ends where that changes. */
        size_t first = baked.size(), count = 1;
        while (first + count < items.size() && filters[first + count] == filters[first])
            count++;
        std::vector<sepglow_atlas_frame> places;
        Texture2D *page =
            bakePage(*masks.context, filters[first], &items[first], count, places, masks.error);
        ok = page != nullptr;
        for (size_t i = 0; ok && i < places.size(); i++)
            baked.pushBack(frameAt(page, places[i], frames.at(baked.size())));
    }
    if (!ok) {
        fail(masks.error.message);
        baked.clear();
    }
    return baked;
}

SpriteFrame *bakeFrame(SpriteFrame *frame, const std::string &style)
{
    if (!frame) {
        fail("there is no frame to bake");
        return nullptr;
    }
    auto baked = bakeFrames(Vector<SpriteFrame *>{frame}, style);
    return baked.empty() ? nullptr : baked.front();
}

bool bakeSheet(const std::string &plist, const std::string &style, const std::string &prefix)
{
    if (prefix.empty())
        return fail("a sheet's baked frames need a prefix, to tell them from the plain ones");
    ValueMap sheet = FileUtils::getInstance()->getValueMapFromFile(plist);
    if (sheet["frames"].getType() != Value::Type::MAP)
        return fail(plist + " is missing, or is not a sprite sheet");

    auto cache = SpriteFrameCache::getInstance();
    cache->addSpriteFramesWithFile(plist);
    const ValueMap &names = sheet["frames"].asValueMap();
    Vector<SpriteFrame *> frames;
    for (const auto &entry : names) {
        SpriteFrame *frame = cache->getSpriteFrameByName(entry.first);
        if (!frame)
            return fail("the texture of " + plist + " could not be loaded");
        frames.pushBack(frame);
    }

    auto baked = bakeFrames(frames, style);
    auto name = names.begin();
    for (SpriteFrame *frame : baked)
        cache->addSpriteFrame(frame, prefix + (name++)->first);
    return baked.size() == frames.size();
}

/* ---- Effect ----------------------------------------------------------------------------- */

struct Effect::Parts {
    Style style{nullptr, nullptr}; /* it holds the paints' ramps */
    std::vector<sepglow_recipe> recipes;
    std::vector<sepglow_paint> paints;
    std::vector<float> intensities;
    std::vector<bool> breathes;
    float period, lowest;
    uint32_t curve;
    sepglow_color tint;
    bool nearest;
    bool blockyGlow = false; /* it has a hard shadow, or any glow with "pixel-art" */

    /* A frame's texture is retained, or another could take its address. */
    using Key = std::tuple<Texture2D *, int, int, int, int, uint32_t, uint32_t>;
    std::map<Key, std::pair<RefPtr<Texture2D>, std::shared_ptr<Masks>>> frames;

    std::shared_ptr<Masks> masksOf(Texture2D *texture, sepglow_sprite sprite)
    {
        /* More than any set of animations has: only a scrolling texture rectangle gets here. */
        const size_t mostFrames = 4096;
        if (frames.size() > mostFrames)
            frames.clear();
        auto &entry = frames[Key(texture, sprite.x, sprite.y, sprite.width, sprite.height,
                                 sprite.rotation, sprite.premultiplied)];
        if (!entry.second || !*entry.second->context) {
            entry = {texture, std::make_shared<Masks>(recipes.size())};
            sprite.filter = nearest ? uint32_t{SEPGLOW_FILTER_NEAREST} : filterOf(texture);
            entry.second->bake(recipes, sprite);
        }
        return entry.second;
    }
};

Effect::Effect() : _parts(new Parts)
{
}

Effect::~Effect() = default;

Effect *Effect::create(const std::string &text)
{
    Style style = parseStyle(text);
    if (!style)
        return nullptr;
    auto effect = new Effect;
    effect->autorelease();
    Parts &parts = *effect->_parts;
    for (size_t i = 0; i < sepglow_style_layer_count(style.get()); i++) {
        sepglow_recipe recipe;
        sepglow_paint paint;
        float intensity;
        sepglow_error error;
        sepglow_recipe_init(&recipe, sizeof recipe);
        sepglow_paint_init(&paint, sizeof paint);
        if (sepglow_style_get_layer(style.get(), i, &recipe, &paint, &intensity, &error)) {
            fail(error.message);
            return nullptr;
        }
        recipe.keep_sprite = 1;
        bool pixelArt = getOption(style, "pixel-art").numbers[0] != 0;
        parts.blockyGlow |=
            pixelArt ? recipe.glow || recipe.inner_glow : recipe.glow && recipe.glow_radius == 0;
        parts.recipes.push_back(recipe);
        parts.paints.push_back(paint);
        parts.intensities.push_back(intensity);
        parts.breathes.push_back(getOption(style, "breathe").numbers[0] != 0 &&
                                 getOption(style, "steady", i).numbers[0] == 0);
    }
    parts.period = getOption(style, "period").numbers[0];
    parts.lowest = getOption(style, "breathe-min").numbers[0];
    parts.curve = static_cast<uint32_t>(getOption(style, "breathe-curve").numbers[0]);
    sepglow_style_option tint = getOption(style, "tint");
    parts.tint = {tint.numbers[0], tint.numbers[1], tint.numbers[2], tint.numbers[3]};
    parts.nearest = asksForNearest(style);
    parts.style = std::move(style);
    return effect;
}

/* ---- Look ------------------------------------------------------------------------------- */

namespace
{

/* What a layer can paint on the sprite, in the order in which a style paints them. */
enum Face { FILL, INNER_GLOW, BEVEL, INNER_STROKE, FACES };

bool hasFace(const sepglow_recipe &recipe, const sepglow_paint &paint, int face)
{
    const bool has[FACES] = {paint.fill_ramp != nullptr, recipe.inner_glow != 0, recipe.bevel != 0,
                             recipe.stroke && recipe.stroke_position != SEPGLOW_POSITION_OUTSIDE};
    return has[face];
}

void removeFace(sepglow_paint &paint, int face)
{
    const sepglow_color clear = {};
    if (face == FILL) {
        paint.fill_ramp = nullptr;
    } else if (face == INNER_GLOW) {
        paint.inner_glow_color = clear;
        paint.inner_glow_ramp = nullptr;
    } else if (face == BEVEL) {
        paint.bevel_light_color = paint.bevel_shade_color = clear;
    } else {
        paint.stroke_color = clear;
        paint.stroke_ramp = nullptr;
    }
}

/* One draw of a layer's mask. */
struct Coat {
    size_t layer;
    sepglow_paint paint;
};

/*
 * The last layer is lowest, and only the first shows the sprite. Most styles end there. If a lower
 * layer paints the sprite too, then from that face on each is a coat of its own, lowest layer
 * first.
 */
std::vector<Coat> stackLayers(const std::vector<sepglow_recipe> &recipes,
                              const std::vector<sepglow_paint> &paints)
{
    const bool knockout = paints[0].sprite_mode == SEPGLOW_SPRITE_KNOCKOUT;
    std::vector<Coat> coats;
    for (size_t i = paints.size(); i-- > 0;) {
        coats.push_back({i, paints[i]});
        if (i > 0)
            coats.back().paint.sprite_mode =
                knockout ? SEPGLOW_SPRITE_KNOCKOUT : SEPGLOW_SPRITE_HIDE;
    }
    const size_t sprite = coats.size() - 1;
    for (int face = 0; face < FACES && paints[0].sprite_mode == SEPGLOW_SPRITE_SHOW; face++) {
        for (size_t i = paints.size(); i-- > 0;) {
            if (!hasFace(recipes[i], paints[i], face) || (i == 0 && coats.size() == sprite + 1))
                continue;
            /* A centred stroke stays, for its outer half. */
            bool centred = recipes[0].stroke_position == SEPGLOW_POSITION_CENTER;
            if (i == 0 && !(face == INNER_STROKE && centred))
                removeFace(coats[sprite].paint, face);
            Coat coat = {i, paints[i]};
            coat.paint.sprite_mode = SEPGLOW_SPRITE_OVERLAY;
            for (int other = 0; other < FACES; other++)
                if (other != face)
                    removeFace(coat.paint, other);
            coat.paint.flash = paints[0].flash; /* which goes over everything */
            coats.back().paint.flash = {};
            coats.push_back(coat);
        }
    }
    return coats;
}

} // namespace

Look::Look()
{
    sepglow_item_init(&_item, sizeof _item);
    setDrawCallback(_command, [this] { onDraw(); });
}

Look::~Look()
{
#if SEPGLOW_COCOS_4
    _command.getPipelineDescriptor().programState->release();
#endif
}

void Look::setEffect(Effect *effect)
{
    _effect = effect;
    _masks.reset();
    _paints = effect ? effect->_parts->paints : std::vector<sepglow_paint>();
}

Effect *Look::getEffect() const
{
    return _effect;
}

sepglow_paint &Look::getPaint(size_t layer)
{
    return _paints.at(layer);
}

void Look::setIntensity(float intensity)
{
    _intensity = intensity;
}

void Look::setPhase(float seconds)
{
    _phase = seconds;
}

/* Logs a reason once, and not in every frame. */
void Look::refuse(const char *reason)
{
    if (_refusal != reason)
        fail(_refusal = reason);
}

float Look::getReach() const
{
    int32_t reach = 0;
    sepglow_rect box;
    for (size_t i = 0; i < _paints.size(); i++)
        if (!sepglow_bounds(&_effect->_parts->recipes[i], &_paints[i], 1, 1, &box, nullptr))
            reach = std::max({reach, -box.x, -box.y, box.x + box.width, box.y + box.height});
    return static_cast<float>(reach) / CC_CONTENT_SCALE_FACTOR();
}

void Look::queueDraw(Node *node, Renderer *renderer, const Mat4 &transform, uint32_t flags,
                     const Mat4 &place)
{
    /* The item carries the flat part of the transform, by which fixed shadows and lights stay put.
     * The target's matrix has the rest, which matters only if the node is turned in depth. */
    Mat4 world = transform * place, flat;
    const int parts[6] = {0, 1, 4, 5, 12, 13};
    for (int i = 0; i < 6; i++)
        flat.m[parts[i]] = _item.transform[i] = i % 2 ? -world.m[parts[i]] : world.m[parts[i]];
    if (!flat.inverse())
        return;
    _toWorld = world * flat;
    _projection = getProjection();

    Color4F color(node->getDisplayedColor(), static_cast<float>(node->getDisplayedOpacity()) / 255);
    const sepglow_color &tint = _effect->_parts->tint;
    _item.tint = {tint.r * color.r, tint.g * color.g, tint.b * color.b, tint.a * color.a};
    _command.init(node->getGlobalZOrder(), transform, flags);
    renderer->addCommand(&_command);
}

/* Replaces the items with one picture of them, on the sprite's own grid of pixels. */
void Look::flatten(std::vector<sepglow_item> &items)
{
    size_t count = items.size();
    if (!_flat || !*_flat->context)
        _flat = std::make_shared<Masks>(1);
    std::vector<sepglow_item> layers(count);
    for (size_t i = 0; i < count; i++) {
        sepglow_item_init(&layers[i], sizeof layers[i]);
        layers[i].mask = items[i].mask;
        layers[i].paint = items[i].paint;
        layers[i].intensity = items[i].intensity;
    }
    sepglow_recipe plain;
    sepglow_recipe_init(&plain, sizeof plain);
    plain.resolution = _effect->_parts->recipes[0].resolution;
    if (sepglow_bake_group(*_flat->context, &plain, layers.data(), count, _flat->list[0],
                           &_flat->error))
        return refuse(_flat->error.message);
    items.assign(1, _item);
    items[0].mask = _flat->list[0];
}

void Look::onDraw()
{
    if (!_masks || !_masks->baked || !*_masks->context)
        return;
    const Effect::Parts &parts = *_effect->_parts;
    float breath =
        sepglow_breathe(utils::gettime() + _phase, parts.period, parts.curve, parts.lowest, 1);

    std::vector<Coat> coats = stackLayers(parts.recipes, _paints);
    std::vector<sepglow_item> items(coats.size(), _item);
    for (size_t i = 0; i < coats.size(); i++) {
        size_t layer = coats[i].layer;
        items[i].mask = _masks->list[layer];
        items[i].paint = &coats[i].paint;
        items[i].intensity =
            _intensity * parts.intensities[layer] * (parts.breathes[layer] ? breath : 1);
    }
    /* A mask draws its glow smooth even on pixel art, and layers that fade one by one would show
     * through each other. */
    if ((parts.blockyGlow && _masks->nearest) || (items.size() > 1 && _item.tint.a < 1))
        flatten(items);

    /* A node in 4.0 takes the projection as it is visited, and in 3.17 as it is drawn. */
    Mat4 matrix = (SEPGLOW_COCOS_4 ? _projection : getProjection()) * _toWorld;
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    std::copy_n(matrix.m, 16, target.matrix);
    sepglow_error error;
    if (sepglow_draw(*_masks->context, &target, items.data(), items.size(), &error))
        refuse(error.message);
}

/* ---- EffectSprite ----------------------------------------------------------------------- */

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

const char *EffectSprite::findObstacle() const
{
    if (_renderMode == RenderMode::POLYGON)
        return polygonReason;
    if (_texture->getAlphaTexture())
        return etcReason;
    if (_renderMode == RenderMode::SLICE9)
        return "an EffectSprite cannot be sliced; use bakeFrame(), or an EffectNode";
    if (_blendFunc != BlendFunc::ALPHA_PREMULTIPLIED &&
        _blendFunc != BlendFunc::ALPHA_NON_PREMULTIPLIED)
        return "an EffectSprite takes only the usual blending; use glow-additive, or bakeFrame()";
    return nullptr;
}

void EffectSprite::draw(Renderer *renderer, const Mat4 &transform, uint32_t flags)
{
    const char *obstacle = _effect && _texture ? findObstacle() : nullptr;
    if (obstacle)
        refuse(obstacle);
    if (!_effect || !_texture || obstacle)
        return Sprite::draw(renderer, transform, flags | FLAGS_TRANSFORM_DIRTY);

    /* The blend function tells the truth about alpha where the texture's mark does not. */
    sepglow_sprite sprite = spriteOf(_texture, CC_RECT_POINTS_TO_PIXELS(_rect), _rectRotated);
    sprite.premultiplied = _blendFunc == BlendFunc::ALPHA_PREMULTIPLIED;
    if (sprite.width == 0 || sprite.height == 0)
        return;
    _masks = _effect->_parts->masksOf(_texture, sprite);
    if (!_masks->baked) {
        refuse(_masks->error.message);
        return Sprite::draw(renderer, transform, flags | FLAGS_TRANSFORM_DIRTY);
    }

    /* The quad has the trimming and the stretch, but the flips are in its texture coordinates. */
    const Vec3 &start = _quad.tl.vertices, &end = _quad.br.vertices;
    Mat4 place;
    place.translate(_flippedX ? end.x : start.x, _flippedY ? end.y : start.y, start.z);
    place.scale((end.x - start.x) / static_cast<float>(_flippedX ? -sprite.width : sprite.width),
                (end.y - start.y) / static_cast<float>(_flippedY ? -sprite.height : sprite.height),
                1);

#if CC_USE_CULLING
    float reach = getReach() * CC_CONTENT_SCALE_FACTOR();
    Mat4 corner = transform * place;
    corner.translate(-reach, -reach, 0);
    Size size = rectOf(0, 0, sprite.width, sprite.height).size + Size(2 * reach, 2 * reach);
    if (!renderer->checkVisibility(corner, size))
        return;
#endif
    queueDraw(this, renderer, transform, flags, place);
}

void EffectSprite::setBatchNode(SpriteBatchNode *batchNode)
{
    if (batchNode)
        refuse("a SpriteBatchNode draws its sprites with no effect; give it baked frames");
    Sprite::setBatchNode(batchNode);
}

/* ---- EffectNode ------------------------------------------------------------------------- */

namespace
{

/* What a walk over an EffectNode's children finds. */
struct Survey {
    bool hasScissor = false, hasBoxless = false;
    int sprites = 0;
    bool hasFilter[3] = {}; /* among the sprites, by SEPGLOW_FILTER_* */

    /* As for a group: mipmaps if any sprite has them, and nearest if all sprites are. */
    uint32_t filter() const
    {
        if (hasFilter[SEPGLOW_FILTER_MIPMAP])
            return SEPGLOW_FILTER_MIPMAP;
        bool nearest = hasFilter[SEPGLOW_FILTER_NEAREST] && !hasFilter[SEPGLOW_FILTER_LINEAR];
        return nearest ? SEPGLOW_FILTER_NEAREST : SEPGLOW_FILTER_LINEAR;
    }

    /* The box of what a node draws itself, in its own space. */
    Rect ownBox(Node *node)
    {
        Rect box(Vec2::ZERO, node->getContentSize());
        if (auto sprite = dynamic_cast<Sprite *>(node)) {
            const auto &mesh = sprite->getPolygonInfo().triangles; /* a baked frame is larger */
            for (int i = 0; i < static_cast<int>(mesh.vertCount); i++)
                box.merge(Rect(mesh.verts[i].vertices.x, mesh.verts[i].vertices.y, 0, 0));
            sprites++;
            if (sprite->getTexture())
                hasFilter[filterOf(sprite->getTexture())] = true;
        } else if (auto label = dynamic_cast<Label *>(node)) {
            float lean = label->getRenderingFontSize() / 4; /* as an italic f leans out */
            if (!label->getString().empty())
                box = grow(box, lean, 0);
            if (label->isShadowEnabled())
                box.merge(Rect(box.origin + label->getShadowOffset(), box.size));
        } else if (auto layout = dynamic_cast<ui::Layout *>(node)) {
            hasScissor |= layout->isClippingEnabled() &&
                          layout->getClippingType() == ui::Layout::ClippingType::SCISSOR;
        }
        hasScissor |= dynamic_cast<ClippingRectangleNode *>(node) != nullptr;
        hasBoxless |= dynamic_cast<DrawNode *>(node) || dynamic_cast<ParticleSystem *>(node);
        return box;
    }

    /* The same with its children, and their effects. */
    Rect wholeBox(Node *node) // NOLINT(misc-no-recursion): it walks a tree
    {
        Rect box = ownBox(node);
        for (Node *child : node->getChildren()) {
            Rect part = child->isVisible() ? wholeBox(child) : Rect::ZERO;
            if (isEmpty(part))
                continue;
            if (auto look = dynamic_cast<Look *>(child))
                part = grow(part, look->getReach(), look->getReach());
            part = RectApplyTransform(part, child->getNodeToParentTransform());
            box = isEmpty(box) ? part : box.unionWithRect(part);
        }
        return box;
    }

    static bool isEmpty(const Rect &box)
    {
        return !(box.size.width > 0 && box.size.height > 0);
    }

    static Rect grow(const Rect &box, float x, float y)
    {
        return Rect(box.origin - Vec2(x, y), box.size + Size(2 * x, 2 * y));
    }
};

} // namespace

struct EffectNode::Capture {
    /* The texture grows by so many points, so that a counter does not replace it at each digit. */
    static constexpr float step = 32;

    RefPtr<RenderTexture> texture;
    sepglow_sprite sprite;
    Mat4 place;
    Size refused; /* the pixels of a picture that could not be baked */
    GroupCommand all, children;
    Callback before, after;
    GLint viewport[4];
    bool queued = false;
    unsigned frame = 0; /* in which it was queued */
    /* The engine mends only the RenderTextures that are in the scene. */
    Listener lost{EVENT_RENDERER_RECREATED, [this] { texture.reset(); }};

    void makeRoom(const Size &pixels)
    {
        Size room = texture ? texture->getSprite()->getTexture()->getContentSizeInPixels() : Size();
        if (pixels.width <= room.width && pixels.height <= room.height)
            return;
        const float scale = CC_CONTENT_SCALE_FACTOR();
        auto points = [=](float side) {
            return whole(step * std::ceil((side + 1) / scale / step));
        };
        texture = RenderTexture::create(points(std::max(pixels.width, room.width - 1)),
                                        points(std::max(pixels.height, room.height - 1)),
                                        Format::RGBA8888, depthAndStencil);
        texture->setKeepMatrix(true);
    }
};

EffectNode::EffectNode() : _capture(new Capture)
{
    _capture->before.func = [this] {
        mendBlending(&_capture->children);
        glGetIntegerv(GL_VIEWPORT, _capture->viewport);
#if SEPGLOW_COCOS_4
        glDisable(GL_SCISSOR_TEST); /* it stays as the last draw left it, even for a clear */
#endif
    };
    _capture->after.func = [this] {
#if !SEPGLOW_COCOS_4
        GL::blendResetToCache();
#endif
        const GLint *viewport = _capture->viewport; /* 3.17 has put back the default camera's */
        glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        _capture->queued = false;
        if (!_masks)
            return;
        _masks->bake(_effect->_parts->recipes, _capture->sprite);
        if (_masks->baked)
            return;
        refuse(_masks->error.message);
        _capture->refused = rectOf(0, 0, _capture->sprite.width, _capture->sprite.height).size;
        _stale = true;
    };
}

EffectNode::~EffectNode() = default;

EffectNode *EffectNode::create(Effect *effect)
{
    auto node = new EffectNode;
    node->autorelease();
    node->setEffect(effect);
    return node->init() ? node : nullptr;
}

void EffectNode::setCached(bool cached)
{
    _cached = cached;
    refresh();
}

void EffectNode::refresh()
{
    _stale = true;
}

void EffectNode::setCascadeColorEnabled(bool)
{
}

void EffectNode::setCascadeOpacityEnabled(bool)
{
}

/*
 * Queues the drawing of the children into a texture, and the bake. Both go to the very start of the
 * frame, where no scissor, stencil or other RenderTexture is in force, and where a tiling GPU has
 * no pass to break off. Returns false if the node cannot have its effect.
 */
bool EffectNode::queueCapture(Renderer *renderer)
{
    Survey survey;
    Rect box = survey.wholeBox(this);
    const float scale = CC_CONTENT_SCALE_FACTOR();
    Vec2 corner(std::floor(box.getMinX() * scale), std::floor(box.getMinY() * scale));
    /* A centred sprite of odd size lies between pixels, where nearest filtering would drop some of
     * its rows and repeat others. The grid follows a lone sprite; a nudge breaks other ties. */
    const bool nearest = survey.filter() == SEPGLOW_FILTER_NEAREST;
    const Vec2 nudge = nearest ? Vec2::ONE / 8 : Vec2::ZERO;
    if (nearest && survey.sprites == 1)
        corner = box.origin * scale;
    Size pixels(std::ceil(box.getMaxX() * scale - corner.x),
                std::ceil(box.getMaxY() * scale - corner.y));
    float longest = static_cast<float>(Configuration::getInstance()->getMaxTextureSize()) -
                    (Capture::step + 1) * scale;
    const char *obstacle = nullptr;
    if (survey.hasScissor)
        obstacle = "a scissor cannot clip inside an EffectNode; clip with a stencil there";
    else if (!(pixels.width <= longest && pixels.height <= longest))
        obstacle = "an EffectNode's children span more pixels than a texture can";
    else if (Survey::isEmpty(box) && survey.hasBoxless)
        obstacle = "an EffectNode needs a content size for a DrawNode or particles";
    if (obstacle)
        refuse(obstacle);
    if (obstacle || Survey::isEmpty(box) || (_masks && pixels.equals(_capture->refused)))
        return false;

    Capture &capture = *_capture;
    capture.all.init(-FLT_MAX);
    renderer->pushGroup(capture.all.getRenderQueueID());
    renderer->addCommand(&capture.before);
    capture.makeRoom(pixels);
    Texture2D *texture = capture.texture->getSprite()->getTexture();
    Rect shown = CC_RECT_PIXELS_TO_POINTS(Rect(corner + nudge, texture->getContentSizeInPixels()));
    Mat4 projection;
    Mat4::createOrthographicOffCenter(shown.getMinX(), shown.getMaxX(), shown.getMinY(),
                                      shown.getMaxY(), -1024, 1024, &projection);
    _director->pushMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
    _director->loadMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION, projection);
    capture.texture->beginWithClear(0, 0, 0, 0, 1, 0);

    /* In a group of their own, children with a global Z order stay inside the texture's pass. */
    capture.children.init(0);
    renderer->addCommand(&capture.children);
    renderer->pushGroup(capture.children.getRenderQueueID());
    Camera *camera = Cameras::visiting();
    Cameras::visiting() = nullptr;
    sortAllChildren();
    for (Node *child : _children)
        child->visit(renderer, Mat4::IDENTITY, FLAGS_DIRTY_MASK);
    Cameras::visiting() = camera;
    renderer->popGroup();

    capture.texture->end();
    _director->popMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
    renderer->addCommand(&capture.after);
    renderer->popGroup();
    renderer->addCommand(&capture.all, 0); /* after those of any EffectNodes inside this one */
    capture.queued = true;
    capture.refused = Size::ZERO;
    capture.frame = _director->getTotalFrames();

    capture.sprite = spriteOf(texture, Rect(Vec2::ZERO, pixels), false);
    capture.sprite.premultiplied = capture.sprite.bottom_up = 1;
    capture.sprite.filter =
        _effect->_parts->nearest ? uint32_t{SEPGLOW_FILTER_NEAREST} : survey.filter();
    Mat4::createScale(1 / scale, -1 / scale, 1, &capture.place);
    capture.place.translate(corner.x, -corner.y - pixels.height, 0);
    if (!_masks || !*_masks->context)
        _masks = std::make_shared<Masks>(_effect->_parts->recipes.size());
    return true;
}

void EffectNode::visit(Renderer *renderer, const Mat4 &parentTransform, uint32_t parentFlags)
{
    if (!_visible || (_effect && !isVisitableByVisitingCamera()))
        return;
    bool queued = _capture->queued && _capture->frame == _director->getTotalFrames();
    bool current = _masks && *_masks->context && (queued || (_cached && !_stale));
    _stale = !_effect || !(current || queueCapture(renderer));
    if (_stale) /* the children may hold transforms from a capture */
        return Node::visit(renderer, parentTransform, parentFlags | FLAGS_DIRTY_MASK);

    uint32_t flags = processParentFlags(parentTransform, parentFlags | FLAGS_TRANSFORM_DIRTY);
    queueDraw(this, renderer, _modelViewTransform, flags, _capture->place);
}

} // namespace sepglow
