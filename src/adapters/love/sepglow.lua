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
typedef struct sepglow_mask sepglow_mask;
typedef struct sepglow_style sepglow_style;
typedef struct { char message[512]; } sepglow_error;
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
    uint32_t size;
    float intensity;
    const sepglow_mask *mask;
    const void *sprite, *paint;
    float transform[6], tint[4], z;
    uint32_t sliced;
    float sliced_width, sliced_height, slice_left, slice_top, slice_right, slice_bottom;
} sepglow_item;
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

void sepglow_desc_init(sepglow_desc *, size_t);
void sepglow_sprite_init(sepglow_sprite *, size_t);
void sepglow_item_init(sepglow_item *, size_t);
void sepglow_atlas_init(sepglow_atlas *, size_t);
int32_t sepglow_create(const sepglow_desc *, sepglow_context **, sepglow_error *);
void sepglow_abandon(sepglow_context *);
int32_t sepglow_mask_create(sepglow_context *, sepglow_mask **, sepglow_error *);
void sepglow_mask_destroy(sepglow_mask *);
int32_t sepglow_style_parse(const char *, size_t, sepglow_style **, sepglow_error *);
void sepglow_style_destroy(sepglow_style *);
int32_t sepglow_style_set(sepglow_style *, size_t, const char *, const char *, sepglow_error *);
int32_t sepglow_style_get(const sepglow_style *, size_t, const char *, sepglow_style_option *,
                          size_t, sepglow_error *);
uint32_t sepglow_style_get_warning(const sepglow_style *, size_t, sepglow_error *);
int32_t sepglow_bake_style(sepglow_context *, const sepglow_style *, const sepglow_sprite *,
                           sepglow_mask *const *, size_t, sepglow_error *);
int32_t sepglow_atlas_plan(sepglow_atlas *, const sepglow_item *, size_t, sepglow_atlas_frame *,
                           sepglow_error *);
int32_t sepglow_atlas_draw(sepglow_context *, const sepglow_atlas *, const sepglow_item *, size_t,
                           const sepglow_atlas_frame *, sepglow_error *);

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
end
jit.off(updateContext) -- compiled code cannot call C that calls back

local getInteger = ffi.typeof("void (__stdcall *)(unsigned, int *)")

---LÖVE does not tell a texture's GL name, but leaves it bound after drawing it, here at no size.
---@param texture love.Texture
---@return integer
local function nameOf(texture)
    graphics.push("all")
    graphics.setShader()
    local drawn, reason = pcall(graphics.draw, texture, 0, 0, 0, 0, 0)
    graphics.flushBatch()
    local name = ffi.new("int[1]") ---@type sepglow.C
    local TEXTURE_BINDING_2D = 0x8069
    ffi.cast(getInteger, sdl.SDL_GL_GetProcAddress("glGetIntegerv"))(TEXTURE_BINDING_2D, name)
    graphics.pop()
    if not drawn then
        error("sepglow: " .. tostring(reason), 0)
    end
    return name[0]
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

---Working canvases, by their job.
---@alias sepglow.Pool table<string, love.Canvas>

---@param pool sepglow.Pool
---@param job string
---@param width integer
---@param height integer
---@param format love.PixelFormat
---@return love.Canvas # at least that large
local function canvasFor(pool, job, width, height, format)
    local old = pool[job]
    if old and old:getWidth() >= width and old:getHeight() >= height then
        return old
    elseif old then
        width, height = math.max(width, old:getWidth()), math.max(height, old:getHeight())
        old:release()
    end
    pool[job] = graphics.newCanvas(width, height, { format = format, dpiscale = 1 })
    return pool[job]
end

-- With gamma-correct rendering, LÖVE's textures give linear light, but a style's colours are those
-- of image files. So the art is turned into those for the bake, and the result is turned back.
local recodeSource = [[
uniform bool toLinear, premultiplied;
vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) {
    vec4 texel = Texel(image, place);
    vec3 rgb = premultiplied && texel.a > 0.0 ? texel.rgb / texel.a : texel.rgb;
    rgb = toLinear ? gammaToLinearPrecise(rgb) : linearToGammaPrecise(rgb);
    return vec4(rgb * texel.a, texel.a);
}]]
local recodeShader ---@type love.Shader?

---@param pool sepglow.Pool
---@param texture love.Texture
---@param toLinear boolean
---@return love.Canvas # premultiplied, with the texture's pixels in its top-left corner
local function recode(pool, texture, toLinear)
    local width, height = texture:getPixelDimensions()
    local format = toLinear and "srgba8" or "rgba8"
    local canvas = canvasFor(pool, format, width, height, format)
    recodeShader = recodeShader or graphics.newShader(recodeSource)
    recodeShader:send("toLinear", toLinear)
    recodeShader:send("premultiplied", texture:typeOf("Canvas"))
    graphics.push("all")
    graphics.reset()
    graphics.setCanvas(canvas)
    graphics.setShader(recodeShader)
    graphics.setBlendMode("replace", "premultiplied")
    graphics.draw(texture, 0, 0, 0, width / texture:getWidth(), height / texture:getHeight())
    graphics.pop()
    return canvas
end

---A sprite with its effects: an ordinary quad of a premultiplied texture.
---@class sepglow.Picture
---@field texture love.Texture
---@field quad love.Quad
---@field ox number how far right of the quad's corner the sprite's own corner lies
---@field oy number and how far below
local Picture = {}
Picture.__index = Picture

---Takes the numbers of love.graphics.draw(), and puts the sprite where that would. Pictures batch
---if you have set the "premultiplied" alpha mode yourself. The colour is then premultiplied too.
---@param x? number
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
    ox, oy = (ox or 0) + self.ox, (oy or 0) + self.oy
    graphics.draw(self.texture, self.quad, x or 0, y or 0, r, sx, sy, ox, oy, kx, ky)
    if alphaMode ~= "premultiplied" then
        graphics.setBlendMode(mode, alphaMode)
        graphics.setColor(red, green, blue, alpha)
    end
end

---@class sepglow.Style
---@field package handle sepglow.C
---@field package pool sepglow.Pool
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
    return setmetatable({ handle = ffi.gc(parsed[0], lib.sepglow_style_destroy), pool = {} }, Style)
end

---Changes one option for what is baked or drawn from now on.
---@param name string such as "glow-color"
---@param value? string|number|boolean as in a style file; none for a switch
---@param layer? integer from 1, the default
function Style:set(name, value, layer)
    local text = value ~= nil and tostring(value) or nil
    check(lib.sepglow_style_set(self.handle, (layer or 1) - 1, name, text, failure))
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

---@param pool sepglow.Pool
---@param texture love.Texture
---@param quads love.Quad[]
---@param nearest boolean
---@return sepglow.C # an array of sepglow_sprite
local function spritesOf(pool, texture, quads, nearest)
    local source, name = texture, nameOf(texture)
    if graphics.isGammaCorrect() then
        source = recode(pool, texture, false)
        name = nameOf(source)
    end
    local sprites = newStructs("sepglow_sprite", #quads)
    for i, quad in ipairs(quads) do
        local x, y, width, height = quad:getViewport()
        local across, down = quad:getTextureDimensions()
        across, down = texture:getPixelWidth() / across, texture:getPixelHeight() / down
        local sprite = sprites[i - 1]
        sprite.texture = name
        sprite.texture_width, sprite.texture_height = source:getPixelDimensions()
        sprite.x, sprite.y = math.floor(x * across + 0.5), math.floor(y * down + 0.5)
        sprite.width = math.floor(width * across + 0.5)
        sprite.height = math.floor(height * down + 0.5)
        sprite.premultiplied = source:typeOf("Canvas")
        sprite.filter = nearest -- SEPGLOW_FILTER_NEAREST is 1
    end
    return sprites
end

---Bakes the quads, a canvas full at a time. `finish` turns each into the pictures' texture.
---@param style sepglow.Style
---@param pool sepglow.Pool
---@param texture love.Texture
---@param quads love.Quad[]
---@param masks sepglow.C an array to fill, whose masks the caller destroys
---@param finish fun(canvas: love.Canvas, width: integer, height: integer): love.Texture
---@return sepglow.Picture[]
local function bakeInto(style, pool, texture, quads, masks, finish)
    local pixelArt = optionOf(style, "pixel-art") ~= 0
    local nearest = pixelArt or optionOf(style, "filter") ~= 0
        or select(2, texture:getFilter()) == "nearest"
    local scale = pixelArt and 1 or optionOf(style, "scale")
    local items = newStructs("sepglow_item", #quads)
    for i = 0, #quads - 1 do
        check(lib.sepglow_mask_create(context, masks + i, failure))
        items[i].mask, items[i].transform[0], items[i].transform[3] = masks[i], scale, scale
    end
    local sprites = spritesOf(pool, texture, quads, nearest)
    check(lib.sepglow_bake_style(context, style.handle, sprites, masks, #quads, failure))

    local pictures = {} ---@type sepglow.Picture[]
    local frames = ffi.new("sepglow_atlas_frame[?]", #quads) ---@type sepglow.C
    local atlases = newStructs("sepglow_atlas", 1)
    local atlas = atlases[0]
    atlas.max_size = math.min(graphics.getSystemLimits().texturesize, 4096)
    atlas.power_of_two = texture:getMipmapCount() > 1
    atlas.mipmap_levels = 3 * atlas.power_of_two -- frames stay apart down to an eighth
    while #pictures < #quads do
        local rest = items + #pictures
        check(lib.sepglow_atlas_plan(atlases, rest, #quads - #pictures, frames, failure))
        local width, height = atlas.width, atlas.height
        local canvas = canvasFor(pool, "atlas", width, height, "rgba8")
        atlas.texture, atlas.width, atlas.height = nameOf(canvas), canvas:getDimensions()
        check(lib.sepglow_atlas_draw(context, atlases, rest, atlas.fitted, frames, failure))
        canvas = graphics.isGammaCorrect() and recode(pool, canvas, true) or canvas
        local page = finish(canvas, width, height)
        page:setFilter(nearest and "nearest" or "linear")
        for i = 0, atlas.fitted - 1 do
            -- Pixels of the page to one unit of LÖVE's.
            local across, down = quads[#pictures + 1]:getTextureDimensions()
            across = scale * texture:getPixelWidth() / across
            down = scale * texture:getPixelHeight() / down
            local frame = frames[i]
            local quad = graphics.newQuad(frame.x / across, frame.y / down, frame.width / across,
                frame.height / down, page:getWidth() / across, page:getHeight() / down)
            pictures[#pictures + 1] = setmetatable(
                { texture = page, quad = quad, ox = -frame.left / across, oy = -frame.top / down },
                Picture)
        end
    end
    return pictures
end

---@param style sepglow.Style
---@param pool sepglow.Pool
---@param texture love.Texture
---@param quads love.Quad[]
---@param finish fun(canvas: love.Canvas, width: integer, height: integer): love.Texture
---@return sepglow.Picture[]
local function bake(style, pool, texture, quads, finish)
    checkTexture(texture)
    updateContext()
    local masks = ffi.new("sepglow_mask *[?]", #quads) ---@type sepglow.C
    local ok, result = pcall(bakeInto, style, pool, texture, quads, masks, finish)
    for i = 0, #quads - 1 do
        lib.sepglow_mask_destroy(masks[i])
    end
    if not ok then
        error(result, 0)
    end
    return result
end

---@param texture love.Texture
---@return love.Quad
local function allOf(texture)
    checkTexture(texture)
    return graphics.newQuad(0, 0, texture:getWidth(), texture:getHeight(), texture:getDimensions())
end

---Bakes the frames of a sheet. They share as few Images as they can, and so a SpriteBatch.
---@param texture love.Texture an Image, or a Canvas that is not being drawn to
---@param quads love.Quad[]
---@return sepglow.Picture[] # in the same order
function Style:bakeSheet(texture, quads)
    local pool = {} ---@type sepglow.Pool
    -- Unlike a Canvas, an Image outlasts love.window.setMode().
    local pictures = bake(self, pool, texture, quads, function(canvas, width, height)
        local pixels = canvas:newImageData(1, 1, 0, 0, width, height)
        return graphics.newImage(pixels, { mipmaps = texture:getMipmapCount() > 1 })
    end)
    for _, canvas in pairs(pool) do
        canvas:release()
    end
    return pictures
end

---Bakes a whole texture, or one quad of it.
---@param texture love.Texture an Image, or a Canvas that is not being drawn to
---@param quad? love.Quad
---@return sepglow.Picture
function Style:bake(texture, quad)
    return self:bakeSheet(texture, { quad or allOf(texture) })[1]
end

---Bakes a texture and draws it at once, for a Canvas or a style that changes in every frame.
---@param texture love.Texture
---@param ... number as for love.graphics.draw()
function Style:draw(texture, ...)
    local pictures = bake(self, self.pool, texture, { allOf(texture) }, function(canvas)
        return canvas
    end)
    pictures[1]:draw(...)
end

return sepglow
