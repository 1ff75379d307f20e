/* Runs scenes.lua in the engine's own Lua stack. */
#include "harness.h"
#include "scripting/lua-bindings/manual/CCLuaEngine.h"
#include "scripting/lua-bindings/manual/LuaBasicConversions.h"
#include "sepglow_cocos2d_lua.h"

CASE(luaScenes)
{
    LuaEngine *engine = LuaEngine::getInstance();
    ScriptEngineManager::getInstance()->setScriptEngine(engine);
    lua_State *state = engine->getLuaStack()->getLuaState();
    sepglow::registerLua(state);

    /* play(seconds) and pixel(x, y), which saves a screenshot if it is also given a name. */
    lua_register(state, "play", [](lua_State *lua) {
        play(10, static_cast<float>(luaL_checknumber(lua, 1)) / 10);
        return 0;
    });
    lua_register(state, "pixel", [](lua_State *lua) {
        const Shot shot = shoot(luaL_optstring(lua, 3, ""));
        color3b_to_luaval(lua, shot.at(luaL_checkint(lua, 1), luaL_checkint(lua, 2)));
        return 1;
    });
    paintFile("square.png", 40, 40, [](int, int) { return Color4B::WHITE; });
    stage()->setName("stage");
    if (luaL_dofile(state, "scenes.lua"))
        expect(false, lua_tostring(state, -1), __LINE__);
}
