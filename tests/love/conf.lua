---@param settings table
function love.conf(settings)
    settings.window.width, settings.window.height = 320, 320
    settings.window.vsync = 0
    settings.gammacorrect = os.getenv("GAMMA_CORRECT") == "1"
    settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end
