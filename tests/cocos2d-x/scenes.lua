-- luacheck: read globals cc play pixel
local scene = cc.Director:getInstance():getRunningScene():getChildByName("stage")
local made = cc.Sprite:create("square.png")
made:setName("logo")
made:setPosition(480, 320)
scene:addChild(made)

local function expectBeside(r, g, b)
    local got = pixel(502, 320)
    assert(math.abs(got.r - r) + math.abs(got.g - g) + math.abs(got.b - b) <= 4,
        debug.traceback(("the pixel is %d, %d, %d"):format(got.r, got.g, got.b)))
end

-- The manual's three lines.
local sepglow = require("sepglow")
local logo = scene:getChildByName("logo")
sepglow.setEffect(logo, "glow 16 lime\nbreathe")
local low, high = 255, 0
for _ = 1, 8 do
    play(0.4)
    local green = pixel(502, 320).g
    low = math.min(low, green)
    if green > high then
        high = pixel(502, 320, "lua").g
    end
end
assert(high > 180 and low < 130, "the glow goes from " .. low .. " to " .. high)
assert(_G.sepglow == sepglow and sepglow.hasEffect(logo) and logo:getChildrenCount() == 0)

assert(sepglow.warmUp("stroke 4", logo:getTexture()) and sepglow.setEffect(logo, "stroke 4"))
assert(sepglow.setOption(logo, "stroke-color", "red"))
expectBeside(255, 0, 0)
assert(sepglow.setOption(logo, "stroke-color", { r = 0, g = 0, b = 255 }))
expectBeside(0, 0, 255)
assert(sepglow.setOption(logo, "stroke-color", { 0, 1, 0, 1 }, 1))
assert(sepglow.setOption(logo, "stroke", 1))
expectBeside(70, 80, 100)
assert(sepglow.setOption(logo, "stroke", 4) and sepglow.setOption(logo, "stroke-hollow", true))
assert(sepglow.setOption(logo, "glow-offset", { x = 1, y = 2 }))

logo:runAction(cc.Sequence:create(sepglow.strengthTo(0.2, 0), sepglow.strengthTo(0.2, 0.5)))
play(1)
assert(sepglow.getStrength(logo) == 0.5)
expectBeside(35, 168, 50)
assert(sepglow.setStrength(logo, 1) and sepglow.setIntensity(logo, 1) and sepglow.setPhase(logo, 1))
assert(sepglow.setCached(logo, true) and sepglow.refresh(logo))
expectBeside(0, 255, 0)

-- Mistakes are logged or raised, and the game goes on.
assert(not sepglow.setEffect(logo, "glwo 3") and not sepglow.setOption(logo, "stroke", "wide"))
assert(not sepglow.setEffect(scene:getChildByName("lgoo"), "glow 3"))
assert(not pcall(sepglow.setEffect, "logo", "glow 3"))
assert(not pcall(sepglow.setEffect, logo:getTexture(), "glow 3"))
expectBeside(0, 255, 0)
assert(sepglow.setEffect(logo, nil) and not sepglow.hasEffect(logo))
assert(not sepglow.setStrength(logo, 1))
expectBeside(70, 80, 100)

logo:setSpriteFrame(sepglow.bakeFrame(logo:getSpriteFrame(), "stroke 4 yellow"))
expectBeside(255, 255, 0)
assert(sepglow.bakeFrame(nil, "stroke 4") == nil)
assert(not sepglow.bakeSheet("no.plist", "glow 4", "a"))
logo:removeFromParent()
assert(not sepglow.setEffect(logo, "glow 3"))
sepglow.trim()
