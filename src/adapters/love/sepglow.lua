-- SPDX-License-Identifier: MIT

-- sepglow in LÖVE 11, through LuaJIT's FFI. doc/engines.md has the steps.
--
--     local sepglow = require("sepglow")
--     local style = sepglow.newStyle("stroke 2\nglow 12\nglow-color cyan")
--     local hero = style:bake(love.graphics.newImage("hero.png"))  -- while loading
--     hero:draw(x, y)                                              -- in love.draw()
--
-- What fails raises an error that names the cause, as LÖVE's own functions do.

local ffi = require("ffi")
local graphics = love.graphics

-- From sepglow.h and style.h. A struct may end early: the library goes by its `size`.
ffi.cdef([[
typedef struct sepglow_context sepglow_context;
typedef struct sepglow_stack sepglow_stack;
typedef struct sepglow_style sepglow_style;
typedef struct { char message[512]; } sepglow_error;
typedef struct { int32_t x, y, width, height; } sepglow_rect;
typedef struct {
    uint32_t size, flags;
    void *(*get_proc_address)(void *user, const char *name);
    void *user;
} sepglow_desc;
typedef struct {
    uint32_t size, texture;
    int32_t texture_width, texture_height, x, y, width, height;
    uint32_t premultiplied, filter, channels, rotation, bottom_up, solid_edges;
} sepglow_sprite;
typedef struct {
    uint32_t size, part;
    sepglow_stack *stack;
    const sepglow_style *style;
    float transform[6], tint[4], z, breath, strength;
    uint32_t sliced;
    float sliced_width, sliced_height, slice_left, slice_top, slice_right, slice_bottom;
} sepglow_stack_item;
typedef struct {
    uint32_t size, mode;
    float matrix[16];
    sepglow_rect viewport;
    uint32_t write_depth, has_scissor;
    sepglow_rect scissor;
} sepglow_target;
typedef struct {
    uint32_t size, texture;
    int32_t width, height;
    uint32_t fitted;
    int32_t max_size;
    uint32_t power_of_two;
    int32_t gutter;
    uint32_t mipmap_levels, straight_alpha, bottom_up;
} sepglow_atlas;
typedef struct { int32_t x, y, width, height, left, top; } sepglow_atlas_frame;
typedef struct {
    uint32_t size, is_set;
    const char *name;
    uint32_t is_switch, in_layer, count;
    float numbers[4];
    uint32_t reserved;
} sepglow_style_option;
typedef struct {
    uint32_t size, masks;
    uint64_t page_bytes, mask_bytes, scratch_bytes, buffer_bytes;
    uint64_t programs, passes, draw_calls, samples;
} sepglow_stats;
typedef int32_t (*sepglow_make_page)(void *user, sepglow_atlas *page, size_t first);

void sepglow_desc_init(sepglow_desc *, size_t);
void sepglow_sprite_init(sepglow_sprite *, size_t);
void sepglow_stack_item_init(sepglow_stack_item *, size_t);
void sepglow_target_init(sepglow_target *, size_t);
void sepglow_atlas_init(sepglow_atlas *, size_t);
int32_t sepglow_create(const sepglow_desc *, sepglow_context **, sepglow_error *);
void sepglow_abandon(sepglow_context *);
void sepglow_trim(sepglow_context *);
void sepglow_get_stats(const sepglow_context *, sepglow_stats *, size_t);
void sepglow_target_pixels(sepglow_target *, int32_t, int32_t, uint32_t);
float sepglow_breathe(double, double, uint32_t, float, float);
int32_t sepglow_style_parse(const char *, size_t, sepglow_style **, sepglow_error *);
int32_t sepglow_style_copy(const sepglow_style *, float, sepglow_style **, sepglow_error *);
void sepglow_style_destroy(sepglow_style *);
int32_t sepglow_style_set(sepglow_style *, size_t, const char *, const char *, sepglow_error *);
int32_t sepglow_style_set_numbers(sepglow_style *, size_t, const char *, const float *, size_t,
                                  sepglow_error *);
int32_t sepglow_style_get(const sepglow_style *, size_t, const char *, sepglow_style_option *,
                          size_t, sepglow_error *);
uint32_t sepglow_style_get_warning(const sepglow_style *, size_t, sepglow_error *);
int32_t sepglow_style_bounds(const sepglow_style *, int32_t, int32_t, sepglow_rect *,
                             sepglow_error *);
int32_t sepglow_style_fill_atlas(sepglow_context *, const sepglow_style *, const sepglow_sprite *,
                                 size_t, const sepglow_atlas *, sepglow_make_page, void *,
                                 sepglow_atlas_frame *, sepglow_error *);
int32_t sepglow_stack_create(sepglow_context *, sepglow_stack **, sepglow_error *);
void sepglow_stack_destroy(sepglow_stack *);
int32_t sepglow_stack_bake(sepglow_context *, const sepglow_style *, const sepglow_sprite *,
                           sepglow_stack *const *, size_t, sepglow_error *);
int32_t sepglow_stack_item_bounds(const sepglow_stack_item *, sepglow_rect *, sepglow_error *);
int32_t sepglow_stack_prepare(sepglow_context *, const sepglow_stack_item *, size_t,
                              sepglow_error *);
int32_t sepglow_stack_draw(sepglow_context *, const sepglow_target *, const sepglow_stack_item *,
                           size_t, sepglow_error *);

void *SDL_GL_GetProcAddress(const char *);
void *SDL_GL_GetCurrentWindow(void);
uint32_t SDL_GetWindowID(void *);
]])

local sepglow = {}

---The shared library's name or path. Set it before the first style, if you ship it elsewhere.
---@type string
sepglow.library = ffi.os == "Linux" and "libsepglow.so.0" or "sepglow"

-- The type checker cannot see into the FFI's namespaces and structs.
---@alias sepglow.C any

local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C ---@type sepglow.C
local failure = ffi.new("sepglow_error") ---@type sepglow.C
local lib ---@type sepglow.C
local context ---@type sepglow.C
local contextWindow ---@type integer?
local bakes = 0

---@param status integer
local function check(status)
    if status ~= 0 then
        error("sepglow: " .. ffi.string(failure.message), 0)
    end
end

---An array of one of the library's structs, each with its defaults.
---@param name string
---@param count integer
---@return sepglow.C
local function newStructs(name, count)
    local structs = ffi.new(name .. "[?]", count) ---@type sepglow.C
    for i = 0, count - 1 do
        lib[name .. "_init"](structs + i, ffi.sizeof(name))
    end
    return structs
end

---@param _ sepglow.C
---@param name sepglow.C
---@return sepglow.C
local function loadGl(_, name)
    return sdl.SDL_GL_GetProcAddress(name)
end

local gl = {} ---@type table<string, sepglow.C>
local glParameters = {
    BindFramebuffer = "unsigned, unsigned",
    Clear = "unsigned",
    ClearColor = "float, float, float, float",
    DeleteFramebuffers = "int, unsigned *",
    Disable = "unsigned",
    Enable = "unsigned",
    FramebufferTexture2D = "unsigned, unsigned, unsigned, unsigned, int",
    GenFramebuffers = "int, unsigned *",
    GetIntegerv = "unsigned, int *",
    Viewport = "int, int, int, int",
}
local GL = {
    COLOR_ATTACHMENT0 = 0x8CE0,
    COLOR_BUFFER_BIT = 0x4000,
    FRAMEBUFFER = 0x8D40,
    FRAMEBUFFER_BINDING = 0x8CA6,
    FRAMEBUFFER_SRGB = 0x8DB9,
    TEXTURE_2D = 0x0DE1,
    TEXTURE_BINDING_2D = 0x8069,
    VIEWPORT = 0x0BA2,
}

---love.window.setMode() makes a new window, with a new GL context.
local function updateContext()
    local window = sdl.SDL_GetWindowID(sdl.SDL_GL_GetCurrentWindow())
    if window == contextWindow then
        return
    end
    lib.sepglow_abandon(context)
    context, contextWindow = nil, nil
    local desc = newStructs("sepglow_desc", 1)
    local created = ffi.new("sepglow_context *[1]") ---@type sepglow.C
    desc[0].get_proc_address = loadGl
    local status = lib.sepglow_create(desc, created, failure)
    desc[0].get_proc_address:free()
    check(status)
    context, contextWindow = created[0], window
    for name, parameters in pairs(glParameters) do
        gl[name] = ffi.cast("void (__stdcall *)(" .. parameters .. ")", loadGl(nil, "gl" .. name))
    end
end
jit.off(updateContext) -- compiled code cannot call C that calls back

---@param name integer
---@return sepglow.C # an array
local function getIntegers(name)
    local values = ffi.new("int[4]") ---@type sepglow.C
    gl.GetIntegerv(name, values)
    return values
end

---Calls `body`, and then `after` even if that fails.
---@param body fun()
---@param after fun()
local function finally(body, after)
    local ok, reason = pcall(body)
    after()
    if not ok then
        error(reason, 0)
    end
end

---LÖVE does not tell a texture's GL name, but leaves it bound after drawing it, here at no size.
---@param texture love.Texture
---@return integer
local function nameOf(texture)
    graphics.push("all")
    graphics.setShader()
    local drawn, reason = pcall(graphics.draw, texture, 0, 0, 0, 0, 0)
    graphics.flushBatch()
    local name = getIntegers(GL.TEXTURE_BINDING_2D)[0]
    graphics.pop()
    if not drawn then
        error("sepglow: " .. tostring(reason), 0)
    end
    return name
end

---@param value any
local function checkTexture(value)
    local kind = type(value) == "userdata" and value:type() or type(value)
    if kind ~= "Image" and kind ~= "Canvas" then
        error("sepglow: an Image or a Canvas is needed, not " .. kind, 0)
    elseif value:getTextureType() ~= "2d" then
        error("sepglow: only a 2d texture can be baked, not " .. value:getTextureType(), 0)
    end
end

-- ---- Canvases ---------------------------------------------------------------------------

---@param old love.Canvas?
---@param width integer
---@param height integer
---@param format love.PixelFormat
---@return love.Canvas # `old`, or one in its place if that is too small
local function canvasFor(old, width, height, format)
    if old and old:getWidth() >= width and old:getHeight() >= height then
        return old
    elseif old then
        width, height = math.max(width, old:getWidth()), math.max(height, old:getHeight())
    end
    local canvas = graphics.newCanvas(width, height, { format = format, dpiscale = 1 })
    if old then
        old:release()
    end
    return canvas
end

---Clears a canvas, and sends the drawing of `draw` to it. LÖVE is not told, because after
---love.graphics.setCanvas() the game's stencil is undefined, and its scissor may be misplaced.
---@param canvas love.Canvas
---@param draw fun()
local function drawInto(canvas, draw)
    local name, framebuffer = nameOf(canvas), ffi.new("unsigned[1]") ---@type integer, sepglow.C
    local bound, view = getIntegers(GL.FRAMEBUFFER_BINDING)[0], getIntegers(GL.VIEWPORT)
    local needsSrgb = canvas:getFormat() == "srgba8" and getIntegers(GL.FRAMEBUFFER_SRGB)[0] == 0
    graphics.push("all")
    graphics.setScissor()
    graphics.setStencilTest()
    graphics.setDepthMode()
    graphics.setColorMask(true, true, true, true)
    gl.GenFramebuffers(1, framebuffer)
    gl.BindFramebuffer(GL.FRAMEBUFFER, framebuffer[0])
    gl.FramebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, name, 0)
    gl.Viewport(0, 0, canvas:getDimensions())
    gl.ClearColor(0, 0, 0, 0)
    gl.Clear(GL.COLOR_BUFFER_BIT)
    if needsSrgb then
        gl.Enable(GL.FRAMEBUFFER_SRGB)
    end
    finally(draw, function()
        graphics.flushBatch()
        if needsSrgb then
            gl.Disable(GL.FRAMEBUFFER_SRGB)
        end
        gl.Viewport(view[0], view[1], view[2], view[3])
        gl.BindFramebuffer(GL.FRAMEBUFFER, bound)
        gl.DeleteFramebuffers(1, framebuffer)
        graphics.pop()
    end)
end

-- With gamma-correct rendering, LÖVE's textures give linear light, but a style's colours are those
-- of image files. So the art is turned into those for the bake, and the result is turned back.
local recodeSource = [[
#ifdef VERTEX
uniform vec2 share;
vec4 position(mat4 unused, vec4 vertex) {
    return vec4(VertexTexCoord.xy * share * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform bool toLinear, premultiplied;
vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) {
    vec4 texel = Texel(image, place);
    vec3 rgb = premultiplied && texel.a > 0.0 ? texel.rgb / texel.a : texel.rgb;
    rgb = toLinear ? gammaToLinearPrecise(rgb) : linearToGammaPrecise(rgb);
    return vec4(rgb * texel.a, texel.a);
}
#endif]]
local recodeShader ---@type love.Shader?

---@param texture love.Texture
---@param canvas love.Canvas gets the pixels, premultiplied, in its top-left corner
local function recode(texture, canvas)
    local width, height = texture:getPixelDimensions()
    recodeShader = recodeShader or graphics.newShader(recodeSource, recodeSource)
    recodeShader:send("share", { width / canvas:getWidth(), height / canvas:getHeight() })
    recodeShader:send("toLinear", canvas:getFormat() == "srgba8")
    recodeShader:send("premultiplied", texture:typeOf("Canvas"))
    drawInto(canvas, function()
        graphics.setShader(recodeShader)
        graphics.setWireframe(false)
        graphics.setBlendMode("replace", "premultiplied")
        graphics.draw(texture)
    end)
end

local scratch ---@type love.Canvas? holds pixels in the colours of image files, for a moment

---Gives back the GPU memory that bakes work in, and that of live pictures which are gone.
function sepglow.trim()
    if context then
        updateContext()
        graphics.flushBatch()
        lib.sepglow_trim(context)
    end
    if scratch then
        scratch:release()
    end
    scratch = nil
end

---@return { memory: number, bakes: integer } # bytes on the GPU, and bakes since the start
function sepglow.getStats()
    local stats = ffi.new("sepglow_stats") ---@type sepglow.C
    if context then
        lib.sepglow_get_stats(context, stats, ffi.sizeof("sepglow_stats"))
    end
    local bytes = stats.page_bytes + stats.scratch_bytes + stats.buffer_bytes
    return { memory = tonumber(bytes) or 0, bakes = bakes }
end

-- ---- Pictures ---------------------------------------------------------------------------

---A sprite with its effects: an ordinary quad of a premultiplied texture.
---@class sepglow.Picture
---@field texture love.Texture
---@field quad love.Quad
---@field ox number how far right of the quad's corner the sprite's own corner lies
---@field oy number and how far below
local Picture = {}
Picture.__index = Picture

local moved ---@type love.Transform?

---Takes the numbers or the Transform of love.graphics.draw(), and puts the sprite where that would.
---Pictures batch if you have set the "premultiplied" alpha mode yourself. The colour is then
---premultiplied too.
---@param x? any a number, or a Transform in place of all the numbers
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
function Picture:draw(x, y, r, sx, sy, ox, oy, kx, ky)
    local mode, alphaMode = graphics.getBlendMode()
    local red, green, blue, alpha = graphics.getColor()
    if alphaMode ~= "premultiplied" then
        -- LÖVE turns the colour, but not its alpha, into linear light.
        local fade = graphics.isGammaCorrect() and love.math.linearToGamma(alpha) or alpha
        graphics.setBlendMode(mode, "premultiplied")
        graphics.setColor(red * fade, green * fade, blue * fade, alpha)
    end
    if type(x) == "userdata" then
        moved = (moved or love.math.newTransform()):reset():apply(x)
        graphics.draw(self.texture, self.quad, moved:translate(-self.ox, -self.oy))
    else
        ox, oy = (ox or 0) + self.ox, (oy or 0) + self.oy
        graphics.draw(self.texture, self.quad, x or 0, y or 0, r, sx, sy, ox, oy, kx, ky)
    end
    if alphaMode ~= "premultiplied" then
        graphics.setBlendMode(mode, alphaMode)
        graphics.setColor(red, green, blue, alpha)
    end
end

-- ---- Styles -----------------------------------------------------------------------------

---@class sepglow.Style
---@field package handle sepglow.C
---@field package version integer counts its changes
---@field package live sepglow.Live? for Style:draw()
local Style = {}
Style.__index = Style

---@param text string the text of a style file
---@return sepglow.Style
function sepglow.newStyle(text)
    if type(text) ~= "string" then
        error("sepglow: a style is text, not " .. type(text) .. "; was its file found?", 0)
    end
    lib = lib or ffi.load(sepglow.library)
    local parsed = ffi.new("sepglow_style *[1]") ---@type sepglow.C
    check(lib.sepglow_style_parse(text, #text, parsed, failure))
    local handle = ffi.gc(parsed[0], lib.sepglow_style_destroy)
    return setmetatable({ handle = handle, version = 0 }, Style)
end

---Changes one option for what is baked or drawn from now on, live pictures included.
---@param name string such as "glow-color"
---@param value? string|number|boolean|number[] as in a style file, or a list such as { r, g, b }
---@param layer? integer from 1, the default
function Style:set(name, value, layer)
    local index = (layer or 1) - 1
    if type(value) == "table" then
        local numbers = ffi.new("float[4]", { value[1] or 0, value[2] or 0, value[3] or 0 })
        numbers[3] = value[4] or 1
        local count = #value == 3 and 4 or math.min(#value, 4) -- a colour needs no alpha
        check(lib.sepglow_style_set_numbers(self.handle, index, name, numbers, count, failure))
    else
        local text = value ~= nil and tostring(value) or nil
        check(lib.sepglow_style_set(self.handle, index, name, text, failure))
    end
    self.version = self.version + 1
end

---@return string[] # a line for each option that does nothing
function Style:getWarnings()
    local warnings = {} ---@type string[]
    while lib.sepglow_style_get_warning(self.handle, #warnings, failure) ~= 0 do
        warnings[#warnings + 1] = ffi.string(failure.message)
    end
    return warnings
end

---@param style sepglow.Style
---@param name string
---@return number
local function optionOf(style, name)
    local option = ffi.new("sepglow_style_option") ---@type sepglow.C
    local size = ffi.sizeof("sepglow_style_option")
    check(lib.sepglow_style_get(style.handle, 0, name, option, size, failure))
    return option.numbers[0]
end

---A style's lengths are in LÖVE's units, and the library's in pixels.
---@param style sepglow.Style
---@param texture love.Texture
---@return sepglow.C
local function inPixelsOf(style, texture)
    local copy = ffi.new("sepglow_style *[1]") ---@type sepglow.C
    check(lib.sepglow_style_copy(style.handle, texture:getDPIScale(), copy, failure))
    return ffi.gc(copy[0], lib.sepglow_style_destroy)
end

---@param style sepglow.Style
---@param texture love.Texture
---@return love.FilterMode
local function filterOf(style, texture)
    local nearest = optionOf(style, "pixel-art") ~= 0 or optionOf(style, "filter") ~= 0
    return nearest and "nearest" or select(2, texture:getFilter())
end

---@param texture love.Texture
---@return love.Quad
local function allOf(texture)
    checkTexture(texture)
    return graphics.newQuad(0, 0, texture:getWidth(), texture:getHeight(), texture:getDimensions())
end

---@param texture love.Texture
---@param quad love.Quad
---@return number, number # pixels of the texture to a unit of the quad, across and down
local function densityOf(texture, quad)
    local width, height = quad:getTextureDimensions()
    return texture:getPixelWidth() / width, texture:getPixelHeight() / height
end

---@param texture love.Texture
---@param quads love.Quad[]
---@return sepglow.C # an array of sepglow_sprite
local function spritesOf(texture, quads)
    local source, name = texture, nameOf(texture)
    if graphics.isGammaCorrect() then
        scratch = canvasFor(scratch, texture:getPixelWidth(), texture:getPixelHeight(), "rgba8")
        recode(texture, scratch)
        source, name = scratch, nameOf(scratch)
    end
    local sprites = newStructs("sepglow_sprite", #quads)
    for i, quad in ipairs(quads) do
        local x, y, width, height = quad:getViewport()
        local across, down = densityOf(texture, quad)
        local sprite = sprites[i - 1]
        sprite.texture = name
        sprite.texture_width, sprite.texture_height = source:getPixelDimensions()
        sprite.x, sprite.y = math.floor(x * across + 0.5), math.floor(y * down + 0.5)
        sprite.width = math.floor(width * across + 0.5)
        sprite.height = math.floor(height * down + 0.5)
        sprite.premultiplied = source:typeOf("Canvas")
        sprite.filter = select(2, texture:getFilter()) == "nearest" -- SEPGLOW_FILTER_NEAREST is 1
    end
    bakes = bakes + 1
    return sprites
end

---@param page love.Texture
---@param frame sepglow.C a sepglow_atlas_frame
---@param scale number the style's
---@param texture love.Texture that was baked
---@param quad love.Quad that was baked
---@return sepglow.Picture
local function pictureAt(page, frame, scale, texture, quad)
    local across, down = densityOf(texture, quad)
    across, down = across * scale, down * scale
    local shown = graphics.newQuad(frame.x / across, frame.y / down, frame.width / across,
        frame.height / down, page:getWidth() / across, page:getHeight() / down)
    local ox, oy = -frame.left / across, -frame.top / down
    return setmetatable({ texture = page, quad = shown, ox = ox, oy = oy }, Picture)
end

-- ---- Baked pictures ---------------------------------------------------------------------

---@alias sepglow.Page { canvas: love.Canvas, first: integer, count: integer }

---@param style sepglow.Style
---@param texture love.Texture
---@param quads love.Quad[]
---@param pages sepglow.Page[] a list to fill, whose canvases the caller releases
---@return sepglow.C # an array of sepglow_atlas_frame
local function fillPages(style, texture, quads, pages)
    local sprites, handle = spritesOf(texture, quads), inPixelsOf(style, texture)
    local frames = ffi.new("sepglow_atlas_frame[?]", #quads) ---@type sepglow.C
    local settings = newStructs("sepglow_atlas", 1)
    settings[0].max_size = math.min(graphics.getSystemLimits().texturesize, 4096)
    settings[0].power_of_two = texture:getMipmapCount() > 1
    settings[0].mipmap_levels = 3 * settings[0].power_of_two -- frames stay apart down to an eighth

    local function addPage(page, first)
        local canvas = canvasFor(nil, page.width, page.height, "rgba8")
        pages[#pages + 1] = { canvas = canvas, first = tonumber(first) or 0, count = page.fitted }
        page.texture = nameOf(canvas)
    end
    local ok, reason = true, nil
    ---@type sepglow.C
    local callback = ffi.cast("sepglow_make_page", function(_, page, first)
        ok, reason = pcall(addPage, page, first) -- an error must not pass through C
        return ok and 0 or 1
    end)
    local status = lib.sepglow_style_fill_atlas(context, handle, sprites, #quads, settings,
        callback, nil, frames, failure)
    callback:free()
    if not ok then
        error(reason, 0)
    end
    check(status)
    return frames
end
jit.off(fillPages)

---Unlike a Canvas, an Image outlasts love.window.setMode().
---@param page sepglow.Page
---@param mipmaps boolean
---@return love.Image
local function imageOf(page, mipmaps)
    if graphics.isGammaCorrect() then
        local linear = canvasFor(nil, page.canvas:getWidth(), page.canvas:getHeight(), "srgba8")
        recode(page.canvas, linear)
        page.canvas:release()
        page.canvas = linear
    end
    return graphics.newImage(page.canvas:newImageData(), { mipmaps = mipmaps })
end

---Bakes the frames of a sheet. They share as few Images as they can, and so a SpriteBatch.
---@param texture love.Texture an Image, or a Canvas that is not being drawn to
---@param quads love.Quad[]
---@return sepglow.Picture[] # in the same order
function Style:bakeSheet(texture, quads)
    checkTexture(texture)
    updateContext()
    local pages, pictures = {}, {} ---@type sepglow.Page[], sepglow.Picture[]
    finally(function()
        local frames, scale = fillPages(self, texture, quads, pages), optionOf(self, "scale")
        for _, page in ipairs(pages) do
            local image = imageOf(page, texture:getMipmapCount() > 1)
            image:setFilter(filterOf(self, texture))
            for i = page.first + 1, page.first + page.count do
                pictures[i] = pictureAt(image, frames[i - 1], scale, texture, quads[i])
            end
        end
    end, function()
        for _, page in ipairs(pages) do
            page.canvas:release()
        end
        sepglow.trim()
    end)
    return pictures
end

---Bakes a whole texture, or one quad of it.
---@param texture love.Texture an Image, or a Canvas that is not being drawn to
---@param quad? love.Quad
---@return sepglow.Picture
function Style:bake(texture, quad)
    return self:bakeSheet(texture, { quad or allOf(texture) })[1]
end

-- ---- Live pictures ----------------------------------------------------------------------

---A picture that follows its style: a new colour or a breath needs no new bake.
---@class sepglow.Live
---@field strength number fades the whole effect: from 0, the plain sprite, to 1, the default
---@field intensity number multiplies the outer glows: 0 to 1, the default
---@field time number? seconds into the breath; by default love.timer.getTime()
---@field package style sepglow.Style
---@field package texture love.Texture
---@field package quad love.Quad
---@field package item sepglow.C a sepglow_stack_item: what was last painted
---@field package stack sepglow.C
---@field package window integer? that the stack belongs to
---@field package handle sepglow.C the style in pixels
---@field package version integer? of the style, when `handle` was made
---@field package size integer[] of the sprite, in pixels
---@field package canvas love.Canvas?
---@field package picture sepglow.Picture?
local Live = {}
Live.__index = Live

---@param style sepglow.Style
---@param texture love.Texture
---@param quad love.Quad
---@return sepglow.Live
local function newLive(style, texture, quad)
    local item = newStructs("sepglow_stack_item", 1)
    return setmetatable(
        { strength = 1, intensity = 1, style = style, texture = texture, quad = quad, item = item },
        Live)
end

---Bakes again, as after the Canvas was drawn to.
function Live:refresh()
    checkTexture(self.texture)
    updateContext()
    if self.window ~= contextWindow then
        local created = ffi.new("sepglow_stack *[1]") ---@type sepglow.C
        local window = contextWindow
        check(lib.sepglow_stack_create(context, created, failure))
        self.window, self.stack = window, ffi.gc(created[0], function(stack)
            if window == contextWindow then -- or else it went with its context
                lib.sepglow_stack_destroy(stack)
            end
        end)
    end
    self.picture, self.version = nil, nil
    self.handle = inPixelsOf(self.style, self.texture)
    local sprites = spritesOf(self.texture, { self.quad })
    local stacks = ffi.new("sepglow_stack *[1]", self.stack)
    check(lib.sepglow_stack_bake(context, self.handle, sprites, stacks, 1, failure))
    self.item[0].stack, self.item[0].style = self.stack, self.handle
    self.version, self.size = self.style.version, { sprites[0].width, sprites[0].height }
end

---Takes up a change of the style. The library says whether that needs a bake.
---@param live sepglow.Live
local function followStyle(live)
    updateContext()
    if live.window ~= contextWindow or not live.version then
        live:refresh()
    elseif live.version ~= live.style.version then
        live.handle, live.version = inPixelsOf(live.style, live.texture), live.style.version
        live.item[0].style, live.picture = live.handle, nil
        if lib.sepglow_stack_item_bounds(live.item, ffi.new("sepglow_rect"), failure) ~= 0 then
            live:refresh()
        end
    end
end

---Draws the stack on a canvas, so that LÖVE's blend modes and shaders apply to it as to any.
---@param live sepglow.Live
---@return sepglow.Picture
local function paint(live)
    local box = ffi.new("sepglow_rect") ---@type sepglow.C
    local scale = optionOf(live.style, "scale")
    check(lib.sepglow_style_bounds(live.handle, live.size[1], live.size[2], box, failure))
    local transform = live.item[0].transform
    transform[0], transform[3], transform[4], transform[5] = scale, scale, -box.x, -box.y

    local width, height = math.max(box.width, 1), math.max(box.height, 1)
    local isLinear = graphics.isGammaCorrect()
    live.canvas = canvasFor(live.canvas, width, height, isLinear and "srgba8" or "rgba8")
    scratch = isLinear and canvasFor(scratch, width, height, "rgba8") or scratch
    local canvas = isLinear and scratch or live.canvas --[[@as love.Canvas]]
    local target = newStructs("sepglow_target", 1)
    lib.sepglow_target_pixels(target, canvas:getWidth(), canvas:getHeight(), 1) -- ORIGIN_TEXTURE
    check(lib.sepglow_stack_prepare(context, live.item, 1, failure))
    drawInto(canvas, function()
        check(lib.sepglow_stack_draw(context, target, live.item, 1, failure))
    end)
    if isLinear then
        recode(canvas, live.canvas)
    end
    live.canvas:setFilter(filterOf(live.style, live.texture))
    local frame = ffi.new("sepglow_atlas_frame", 0, 0, box.width, box.height, box.x, box.y)
    return pictureAt(live.canvas, frame, scale, live.texture, live.quad)
end

---@param ... any as for Picture:draw()
function Live:draw(...)
    followStyle(self)
    local style, item, breath = self.style, self.item[0], self.intensity
    if optionOf(style, "breathe") ~= 0 then
        local time, period = self.time or love.timer.getTime(), optionOf(style, "period")
        local curve, lowest = optionOf(style, "breathe-curve"), optionOf(style, "breathe-min")
        breath = breath * lib.sepglow_breathe(time, period, curve, lowest, 1)
    end
    local oldBreath, oldStrength = item.breath, item.strength
    item.breath, item.strength = breath, self.strength
    if not self.picture or item.breath ~= oldBreath or item.strength ~= oldStrength then
        self.picture = nil -- if painting fails
        self.picture = paint(self)
    end
    self.picture:draw(...)
end

---Bakes a whole texture, or one quad of it, as a picture that follows this style.
---@param texture love.Texture an Image, or a Canvas that is not being drawn to
---@param quad? love.Quad
---@return sepglow.Live
function Style:bakeLive(texture, quad)
    local live = newLive(self, texture, quad or allOf(texture))
    finally(function() live:refresh() end, sepglow.trim)
    return live
end

---Bakes and draws at once, for a Canvas that changes in every frame.
---@param texture love.Texture
---@param ... any as for love.graphics.draw(): a Quad if you like, then numbers or a Transform
function Style:draw(texture, ...)
    local first = ...
    local hasQuad = type(first) == "userdata" and first:typeOf("Quad")
    local quad = hasQuad and first or allOf(texture)
    self.live = self.live or newLive(self, texture, quad)
    self.live.texture, self.live.quad = texture, quad
    self.live:refresh()
    self.live:draw(select(hasQuad and 2 or 1, ...))
end

return sepglow
