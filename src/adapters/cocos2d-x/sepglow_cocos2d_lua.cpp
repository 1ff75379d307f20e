/* SPDX-License-Identifier: MIT */

/*
 * An argument of the wrong type raises a Lua error, which does not unwind C++. So each function
 * reads its arguments before it makes any object. All other failures are logged.
 */
#include "sepglow_cocos2d_lua.h"

#include "scripting/lua-bindings/manual/LuaBasicConversions.h"
#include "sepglow_cocos2d.h"

extern "C" {
#include "lauxlib.h"
}

using namespace cocos2d;

namespace sepglow
{
namespace
{

/* nullptr for nil, as when a name was not found, and for an object that the engine has freed. */
template <typename Object> Object *objectAt(lua_State *state, int index, const char *type)
{
    tolua_Error error;
    if (lua_isnoneornil(state, index))
        return nullptr;
    if (lua_isuserdata(state, index) && !tolua_tousertype(state, index, nullptr))
        return nullptr;
    if (!lua_isuserdata(state, index) || !tolua_isusertype(state, index, type, 0, &error))
        luaL_typerror(state, index, type);
    return static_cast<Object *>(tolua_tousertype(state, index, nullptr));
}

Node *nodeAt(lua_State *state)
{
    return objectAt<Node>(state, 1, "cc.Node");
}

float numberAt(lua_State *state, int index)
{
    return static_cast<float>(luaL_checknumber(state, index));
}

int answer(lua_State *state, bool ok)
{
    lua_pushboolean(state, ok);
    return 1;
}

/* Changes the effect on the first argument, and answers whether that has one. */
template <typename Change> int changeLook(lua_State *state, Change change)
{
    Look *look = getLook(nodeAt(state));
    if (look)
        change(look);
    return answer(state, look != nullptr);
}

int luaSetEffect(lua_State *state)
{
    Node *node = nodeAt(state);
    const char *style = luaL_optstring(state, 2, nullptr);
    return answer(state,
                  style ? setEffect(node, style) != nullptr : !setEffect(node, nullptr) && node);
}

int luaHasEffect(lua_State *state)
{
    Look *look = getLook(nodeAt(state));
    return answer(state, look && look->getEffect());
}

/* Reads a list of numbers, a cc.c3b() or cc.c4b(), or a cc.p(). Returns how many it has. */
size_t readNumbers(lua_State *state, int index, float (&numbers)[4])
{
    size_t count = 0;
    auto take = [&](float scale) {
        const bool found = lua_isnumber(state, -1) != 0;
        if (found)
            numbers[count++] = static_cast<float>(lua_tonumber(state, -1)) * scale;
        lua_pop(state, 1);
        return found;
    };
    for (int i = 1; i <= 4 && (lua_rawgeti(state, index, i), take(1)); i++)
        continue;
    for (const char *name : {"x", "y"})
        if (count < 2 && (lua_getfield(state, index, name), !take(1)))
            break;
    if (count)
        return count;
    for (const char *name : {"r", "g", "b", "a"})
        if (lua_getfield(state, index, name), !take(1 / 255.0F))
            break;
    if (count == 3)
        numbers[count++] = 1;
    return count;
}

int luaSetOption(lua_State *state)
{
    Look *look = getLook(nodeAt(state));
    const char *name = luaL_checkstring(state, 2);
    const auto layer = static_cast<size_t>(luaL_optinteger(state, 4, 1) - 1);
    luaL_argcheck(state, layer < SEPGLOW_MAX_LAYERS, 4, "layers count from 1");
    float numbers[4];
    size_t count = 1;
    if (lua_istable(state, 3))
        count = readNumbers(state, 3, numbers);
    else if (lua_isboolean(state, 3))
        numbers[0] = static_cast<float>(lua_toboolean(state, 3));
    else if (lua_type(state, 3) == LUA_TNUMBER)
        numbers[0] = numberAt(state, 3);
    else if (const char *text = luaL_optstring(state, 3, ""))
        return answer(state, look && look->setOption(name, text, layer));
    return answer(state, look && look->setNumbers(name, {numbers, numbers + count}, layer));
}

int luaSetStrength(lua_State *state)
{
    const float strength = numberAt(state, 2);
    return changeLook(state, [=](Look *look) { look->setStrength(strength); });
}

int luaGetStrength(lua_State *state)
{
    Look *look = getLook(nodeAt(state));
    lua_pushnumber(state, look ? look->getStrength() : 0);
    return 1;
}

int luaSetIntensity(lua_State *state)
{
    const float intensity = numberAt(state, 2);
    return changeLook(state, [=](Look *look) { look->setIntensity(intensity); });
}

int luaSetPhase(lua_State *state)
{
    const float seconds = numberAt(state, 2);
    return changeLook(state, [=](Look *look) { look->setPhase(seconds); });
}

int luaSetCached(lua_State *state)
{
    const bool cached = lua_toboolean(state, 2) != 0;
    return changeLook(state, [=](Look *look) { look->setCached(cached); });
}

int luaRefresh(lua_State *state)
{
    return changeLook(state, [](Look *look) { look->refresh(); });
}

int luaStrengthTo(lua_State *state)
{
    const float seconds = numberAt(state, 1), strength = numberAt(state, 2);
    object_to_luaval<ActionInterval>(state, "cc.ActionInterval",
                                     StrengthTo::create(seconds, strength));
    return 1;
}

int luaWarmUp(lua_State *state)
{
    const char *style = luaL_checkstring(state, 1);
    auto texture = objectAt<Texture2D>(state, 2, "cc.Texture2D");
    Effect *effect = Effect::create(style);
    return answer(state, effect && effect->warmUp(texture));
}

int luaVisit(lua_State *state)
{
    visit(nodeAt(state));
    return 0;
}

int luaBakeFrame(lua_State *state)
{
    auto frame = objectAt<SpriteFrame>(state, 1, "cc.SpriteFrame");
    const char *style = luaL_checkstring(state, 2);
    object_to_luaval<SpriteFrame>(state, "cc.SpriteFrame", bakeFrame(frame, style));
    return 1;
}

int luaBakeSheet(lua_State *state)
{
    const char *plist = luaL_checkstring(state, 1), *style = luaL_checkstring(state, 2);
    const char *prefix = luaL_checkstring(state, 3);
    return answer(state, bakeSheet(plist, style, prefix));
}

int luaTrim(lua_State *)
{
    trim();
    return 0;
}

} // namespace

void registerLua(lua_State *state)
{
    const luaL_Reg functions[] = {
        {"setEffect", luaSetEffect},
        {"hasEffect", luaHasEffect},
        {"setOption", luaSetOption},
        {"setStrength", luaSetStrength},
        {"getStrength", luaGetStrength},
        {"setIntensity", luaSetIntensity},
        {"setPhase", luaSetPhase},
        {"setCached", luaSetCached},
        {"refresh", luaRefresh},
        {"strengthTo", luaStrengthTo},
        {"warmUp", luaWarmUp},
        {"visit", luaVisit},
        {"bakeFrame", luaBakeFrame},
        {"bakeSheet", luaBakeSheet},
        {"trim", luaTrim},
        {nullptr, nullptr},
    };
    luaL_register(state, "sepglow", functions);
    lua_pop(state, 1);
}

} // namespace sepglow
