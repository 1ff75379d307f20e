/* SPDX-License-Identifier: MIT */

/* The Lua bindings of sepglow_cocos2d.h. doc/engines.md lists the functions. */
#ifndef SEPGLOW_COCOS2D_LUA_H
#define SEPGLOW_COCOS2D_LUA_H

struct lua_State;

namespace sepglow
{

/* Sets the global `sepglow`, which require("sepglow") gives too. Call it before your scripts run.
 */
void registerLua(lua_State *state);

} // namespace sepglow

#endif
