-- The LÖVE module draws what the command does. build-aux/check-love puts this game together: the
-- module, rocket.png, and the command's pictures of that, each with a margin of PAD texels.

local sepglow = require("sepglow")
local graphics = love.graphics

local SIDE, PAD = 512, 40
-- Both ways round to 8 bits twice: the command stores straight alpha, and the module premultiplied.
-- Gamma-correct rendering rounds twice more, on the way to the bake and back.
local TOLERANCE = os.getenv("GAMMA_CORRECT") == "1" and 5 or 3

local look = love.filesystem.read("look.style")
local rocket ---@type love.Image

---What `draw` puts on a grey background.
---@param draw fun()
---@return love.ImageData
local function shot(draw)
    local canvas = graphics.newCanvas(SIDE, SIDE)
    graphics.push("all")
    graphics.setCanvas({ canvas, stencil = true })
    graphics.clear(0.5, 0.5, 0.5, 1)
    draw()
    graphics.pop()
    return canvas:newImageData()
end

---@param one love.ImageData
---@param other love.ImageData
---@return integer # the largest difference of a channel, out of 255
local function difference(one, other)
    local ffi = require("ffi")
    local a = ffi.cast("uint8_t *", one:getFFIPointer())
    local b = ffi.cast("uint8_t *", other:getFFIPointer())
    local worst = 0
    for i = 0, one:getSize() - 1 do
        worst = math.max(worst, math.abs(a[i] - b[i]))
    end
    return worst
end

---@param draw fun()
---@param expected fun()
local function assertSame(draw, expected)
    local wanted = shot(expected)
    assert(difference(wanted, shot(function() end)) > 50, "the expected picture is empty")
    local worst = difference(shot(draw), wanted)
    assert(worst <= TOLERANCE, "the pictures differ by " .. worst)
end

---Draws the command's picture with the rocket's corner at x, y.
---@param name string
---@param x number
---@param y number
local function drawFile(name, x, y)
    graphics.draw(graphics.newImage(name), x - PAD, y - PAD)
end

local function drawExpected()
    drawFile("look.png", 60, 50)
end

---@param pattern string
---@param call function
---@param ... any
local function assertRefused(pattern, call, ...)
    local ok, reason = pcall(call, ...)
    assert(not ok and tostring(reason):find(pattern), "it said: " .. tostring(reason))
end

local tests = {} ---@type { [1]: string, [2]: fun() }[]

---@param name string
---@param body fun()
local function test(name, body)
    tests[#tests + 1] = { name, body }
end

test("an image is baked as by the command", function()
    local picture = sepglow.newStyle(look):bake(rocket)
    assertSame(function() picture:draw(60, 50) end, drawExpected)
end)

test("a picture turns, flips and fades about the sprite's own origin", function()
    local picture = sepglow.newStyle(look):bake(rocket)
    assertSame(function()
        graphics.setColor(1, 0.5, 1, 0.6)
        picture:draw(250, 260, math.pi / 2, -1, 1, 20, 30)
        graphics.rectangle("fill", 0, 0, 20, 20)
    end, function()
        graphics.setColor(1, 0.5, 1, 0.6)
        local file = graphics.newImage("look.png")
        graphics.draw(file, 250, 260, math.pi / 2, -1, 1, 20 + PAD, 30 + PAD)
        graphics.rectangle("fill", 0, 0, 20, 20)
    end)
end)

test("the frames of a sheet share a draw call, and show no neighbour", function()
    local width, height = rocket:getDimensions()
    local pixels = love.image.newImageData(3 * width, height)
    pixels:mapPixel(function() return 1, 0, 0, 1 end)
    pixels:paste(love.image.newImageData("rocket.png"), width, 0, 0, 0, width, height)
    local sheet = graphics.newImage(pixels)
    local pictures = sepglow.newStyle(look):bakeSheet(sheet, {
        graphics.newQuad(0, 0, width, height, sheet),
        graphics.newQuad(width, 0, width, height, sheet),
    })
    assertSame(function()
        graphics.setBlendMode("alpha", "premultiplied")
        graphics.flushBatch()
        local before = graphics.getStats().drawcalls
        pictures[1]:draw(-2 * SIDE, 0)
        pictures[2]:draw(60, 50)
        graphics.flushBatch()
        assert(graphics.getStats().drawcalls == before + 1)
    end, drawExpected)
end)

test("a canvas is drawn anew at each change, within the scissor and the stencil", function()
    local style, canvas = sepglow.newStyle(look), graphics.newCanvas(rocket:getDimensions())
    canvas:renderTo(function() graphics.draw(rocket) end)
    local function clip()
        graphics.setScissor(70, 0, 400, 330)
        graphics.stencil(function() graphics.rectangle("fill", 0, 80, SIDE, SIDE) end)
        graphics.setStencilTest("equal", 1)
    end
    assertSame(function()
        clip()
        style:draw(canvas, 60, 50)
        style:set("glow-color", "red")
        style:set("glow-offset", "-7, 11", 2)
        style:draw(canvas, 280, 270)
    end, function()
        clip()
        drawExpected()
        drawFile("changed.png", 280, 270)
    end)
end)

test("a style's scale makes a finer picture of the same size", function()
    local picture = sepglow.newStyle(look .. "scale 2\n"):bake(rocket)
    assertSame(function() picture:draw(2 * PAD, 2 * PAD, 0, 2) end,
        function() drawFile("scaled.png", PAD, PAD) end)
end)

test("an image of twice the density keeps its size, and its effects their widths", function()
    local halved = "stroke 1.5 #14103c\nglow 6 #35e0ff\nlayer\nglow 2.5 #0009\nglow-offset 3.5, 5.5"
    local style, image = sepglow.newStyle(halved), graphics.newImage("rocket.png", { dpiscale = 2 })
    assertSame(function() style:bake(image):draw(60, 50, 0, 2) end, drawExpected)
    assertSame(function() style:draw(image, 60, 50, 0, 2) end, drawExpected)
end)

test("a Transform places a picture as numbers do, and a quad is drawn at once", function()
    local style, width, height = sepglow.newStyle(look), rocket:getDimensions()
    local transform = love.math.newTransform(250, 260, math.pi / 2, -1, 1, 20, 30)
    local function expected()
        local file = graphics.newImage("look.png")
        graphics.draw(file, 250, 260, math.pi / 2, -1, 1, 20 + PAD, 30 + PAD)
    end
    local pixels = love.image.newImageData(2 * width, height)
    pixels:paste(love.image.newImageData("rocket.png"), width, 0, 0, 0, width, height)
    local sheet = graphics.newImage(pixels)
    local quad = graphics.newQuad(width, 0, width, height, sheet)
    assertSame(function() style:bake(rocket):draw(transform) end, expected)
    assertSame(function() style:draw(sheet, quad, transform) end, expected)
    assertSame(function() style:draw(sheet, quad, 60, 50) end, drawExpected)
end)

test("a live picture takes new colours with no bake, and new lengths with one", function()
    local style = sepglow.newStyle(look)
    local live = style:bakeLive(rocket)
    local bakes = sepglow.getStats().bakes
    assertSame(function()
        live:draw(60, 50)
        style:set("glow-color", { 1, 0, 0 })
        style:set("glow-offset", { -7, 11 }, 2)
        live:draw(280, 270)
    end, function()
        drawExpected()
        drawFile("changed.png", 280, 270)
    end)
    assert(sepglow.getStats().bakes == bakes)
    style:set("scale", 2)
    style:set("glow-color", "#35e0ff")
    style:set("glow-offset", "7, 11", 2)
    assertSame(function() live:draw(2 * PAD, 2 * PAD, 0, 2) end,
        function() drawFile("scaled.png", PAD, PAD) end)
    assert(sepglow.getStats().bakes == bakes + 1)
end)

test("a live picture breathes, and fades to the plain sprite", function()
    local live = sepglow.newStyle(look .. "breathe\nperiod 2\nbreathe-min 0\n"):bakeLive(rocket)
    local bakes = sepglow.getStats().bakes
    live.time = 1
    assertSame(function() live:draw(60, 50) end, drawExpected)
    live.time = 0
    local outlined = sepglow.newStyle("stroke 3 #14103c")
    assertSame(function() live:draw(60, 50) end, function() outlined:draw(rocket, 60, 50) end)
    live.strength = 0
    assertSame(function() live:draw(60, 50) end, function() graphics.draw(rocket, 60, 50) end)
    assert(sepglow.getStats().bakes == bakes + 1) -- of the outline alone
end)

test("a bake switches no canvas, and keeps the window's scissor and stencil", function()
    local style, screenshot = sepglow.newStyle(look), nil
    graphics.clear(0, 0, 0, 1)
    graphics.setScissor(10, 20, 100, 30)
    graphics.stencil(function() graphics.rectangle("fill", 0, 0, 60, SIDE) end)
    graphics.setStencilTest("equal", 1)
    local switches = graphics.getStats().canvasswitches
    style:bake(rocket)
    style:draw(rocket, SIDE, SIDE)
    assert(graphics.getStats().canvasswitches == switches)
    graphics.rectangle("fill", 0, 0, SIDE, SIDE)
    graphics.reset()
    graphics.captureScreenshot(function(pixels) screenshot = pixels end)
    graphics.present()
    assert(screenshot:getPixel(10, 20) == 1 and screenshot:getPixel(59, 49) == 1)
    assert(screenshot:getPixel(60, 30) == 0 and screenshot:getPixel(30, 50) == 0)
end)

test("memory is given back", function()
    local style, large = sepglow.newStyle(look), graphics.newCanvas(900, 900)
    collectgarbage()
    sepglow.trim()
    local before = sepglow.getStats().memory
    style:bake(large)
    assert(sepglow.getStats().memory <= before)
    local kept = { style:bakeLive(large) }
    assert(#kept == 1 and sepglow.getStats().memory > before + 3e6)
    kept[1] = nil
    collectgarbage()
    sepglow.trim()
    assert(sepglow.getStats().memory <= before)
end)

test("a picture has the filter and the mipmaps of its image", function()
    local style, image = sepglow.newStyle("stroke 1"), graphics.newImage("rocket.png")
    image:setFilter("nearest")
    assert(select(2, style:bake(image).texture:getFilter()) == "nearest")
    assert(select(2, style:bake(rocket).texture:getFilter()) == "linear")
    image = graphics.newImage("rocket.png", { mipmaps = true })
    assert(style:bake(image).texture:getMipmapCount() > 1)
end)

test("faults are named, and the module goes on", function()
    local style = sepglow.newStyle(look)
    assertRefused("line 2: ", sepglow.newStyle, "glow 4\nglwo 5")
    assertRefused("was its file found", sepglow.newStyle, (love.filesystem.read("none.style")))
    assertRefused("glow%-color", style.set, style, "glow-color", "nocolour")
    assertRefused("Image or a Canvas", style.bake, style, "rocket.png")
    assertRefused("2d texture", style.bake, style, graphics.newArrayImage({ "rocket.png" }))
    assertRefused("texture", style.bake, style, rocket, graphics.newQuad(90, 0, 900, 9, rocket))
    local canvas = graphics.newCanvas(8, 8)
    canvas:renderTo(function() assertRefused("itself", style.bake, style, canvas) end)
    assert(graphics.getStackDepth() == 0 and #style:bakeSheet(rocket, {}) == 0)
    assert(#style:getWarnings() == 0)
    assert(sepglow.newStyle("glow-color red"):getWarnings()[1]:find("glow%-color"))
    assertSame(function() style:draw(rocket, 60, 50) end, drawExpected)
end)

test("pictures and styles outlast a new window", function()
    local style = sepglow.newStyle(look)
    local picture = style:bake(rocket)
    local live = style:bakeLive(rocket)
    live:draw()
    style:draw(rocket)
    assert(love.window.setMode(300, 200, { msaa = 4, vsync = 0 }))
    assertSame(function() picture:draw(60, 50) end, drawExpected)
    assertSame(function() style:draw(rocket, 60, 50) end, drawExpected)
    assertSame(function() live:draw(60, 50) end, drawExpected)
end)

---@return fun(): integer
function love.run()
    print(graphics.getRendererInfo())
    assert(graphics.isGammaCorrect() == (os.getenv("GAMMA_CORRECT") == "1"))
    rocket = graphics.newImage("rocket.png")
    local failures = 0
    for _, entry in ipairs(tests) do
        local ok, reason = pcall(entry[2])
        print((ok and "ok " or "not ok ") .. entry[1] .. (ok and "" or ": " .. tostring(reason)))
        failures = failures + (ok and 0 or 1)
    end
    return function() return failures end
end

---LÖVE's own shows the error in its window, and waits.
---@param reason any
function love.errorhandler(reason)
    print(debug.traceback(tostring(reason)))
    os.exit(1)
end
