/* SPDX-License-Identifier: MIT */

/* The context, and stacks. */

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

GLuint nameOf(Texture2D *texture)
{
#if SEPGLOW_COCOS_4
    return static_cast<backend::Texture2DGL *>(texture->getBackendTexture())->getHandler();
#else
    return texture->getName();
#endif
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

/* 3.17 has no mark for a RenderTexture's, but that is from no file and passes for straight alpha.
 */
bool isRenderTarget(Texture2D *texture)
{
#if SEPGLOW_COCOS_4
    return texture->isRenderTarget();
#else
    return !texture->hasPremultipliedAlpha() && texture->getPath().empty();
#endif
}

/* Tells textures apart without keeping them alive, where the engine numbers its objects. */
int64_t numberOf(Texture2D *texture)
{
#if CC_ENABLE_SCRIPT_BINDING
    return texture->_ID;
#else
    return reinterpret_cast<intptr_t>(texture);
#endif
}

bool hasUsualShader(Sprite *sprite)
{
#if SEPGLOW_COCOS_4
    return sprite->getProgramState()->getProgram()->getProgramType() ==
           backend::ProgramType::POSITION_TEXTURE_COLOR;
#else
    static const std::string &usual =
        *new std::string(GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP);
    return sprite->getGLProgram() == GLProgramCache::getInstance()->getGLProgram(usual);
#endif
}

sepglow_sprite spriteOf(const Art &art)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = nameOf(art.texture);
    sprite.texture_width = art.texture->getPixelsWide();
    sprite.texture_height = art.texture->getPixelsHigh();
    sprite.x = art.rect.x;
    sprite.y = art.rect.y;
    sprite.width = art.rect.width;
    sprite.height = art.rect.height;
    sprite.untrimmed = art.untrimmed;
    sprite.rotation = art.rotated ? SEPGLOW_ROTATION_CW : SEPGLOW_ROTATION_NONE;
    sprite.premultiplied = art.texture->hasPremultipliedAlpha();
    return sprite;
}

sepglow_sprite spriteOf(Texture2D *texture)
{
    const Size size = texture->getContentSizeInPixels();
    return spriteOf(Art(texture, Rect(Vec2::ZERO, size), false, Vec2::ZERO, size));
}

/* The one context. It is made when first needed, and again after it has ended. */
struct Gpu {
    sepglow_context *context = nullptr;
    unsigned life = 0;       /* counts the contexts that have ended */
    unsigned lastChange = 0; /* the frame in which a stack was last baked or destroyed */
    bool needsTrim = false;

    sepglow_context *get(sepglow_error *error)
    {
        if (!context) {
            sepglow_desc desc;
            sepglow_desc_init(&desc, sizeof desc);
            desc.get_proc_address = loadGl;
            sepglow_create(&desc, &context, error);
        }
        return context;
    }

    void end(bool lost)
    {
        (lost ? sepglow_abandon : sepglow_destroy)(context);
        context = nullptr;
        life++;
    }

    void noteChange()
    {
        lastChange = getFrameNumber();
        needsTrim = true;
    }
} gpu;

struct Stack {
    sepglow_stack *handle = nullptr;
    const unsigned life = gpu.life;
    unsigned lastShown = 0;
    bool failed = false;
    sepglow_error error = {}; /* why */
#if !CC_ENABLE_SCRIPT_BINDING
    RefPtr<Texture2D> source; /* or another texture could take its address */
#endif

    Stack()
    {
        failed = !gpu.get(&error) || sepglow_stack_create(gpu.context, &handle, &error);
    }
    ~Stack()
    {
        if (isLost())
            return;
        sepglow_stack_destroy(handle);
        gpu.noteChange();
    }
    Stack(const Stack &) = delete;

    bool isLost() const
    {
        return life != gpu.life;
    }

    void bake(const Style &style, const sepglow_sprite &sprite)
    {
        failed =
            !handle || sepglow_stack_bake(gpu.context, style.get(), &sprite, &handle, 1, &error);
        gpu.noteChange();
    }

    void bake(const Style &style, const sepglow_drawing &drawing)
    {
        failed = !handle || sepglow_stack_bake_drawings(gpu.context, style.get(), &drawing, &handle,
                                                        1, &error);
        gpu.noteChange();
    }

    /* Whether the style differs from the baked one in nothing but its paint. */
    bool takes(const Style &style) const
    {
        sepglow_stack_item item;
        sepglow_rect bounds;
        sepglow_stack_item_init(&item, sizeof item);
        item.stack = handle;
        item.style = style.get();
        return !sepglow_stack_item_bounds(&item, &bounds, nullptr);
    }
};

/* Drops the stacks of sprites' frames that `isStale` picks. */
void forgetFrames(
    const std::function<bool(int64_t texture, const std::shared_ptr<Stack> &)> &isStale)
{
    for (Bakes *bakes : Bakes::all())
        for (auto frame = bakes->frames.begin(); frame != bakes->frames.end();)
            frame = isStale(frame->first[0], frame->second) ? bakes->frames.erase(frame) : ++frame;
}
