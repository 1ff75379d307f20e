/* SPDX-License-Identifier: MIT */

/* The adapter is compiled as this one file. Each part uses only those above it. */

#include "sepglow_cocos2d.h"

#include "ui/UILayout.h"
#include "ui/UIScale9Sprite.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <map>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>

#define SEPGLOW_COCOS_4 (COCOS2D_VERSION >= 0x00040000)

#if defined(CC_USE_METAL) || defined(SEPGLOW_COCOS_NO_GL)
#define SEPGLOW_COCOS_GL 0
#else
#define SEPGLOW_COCOS_GL 1
#if SEPGLOW_COCOS_4
#include "renderer/backend/opengl/TextureGL.h"
#endif
#if CC_TARGET_PLATFORM != CC_PLATFORM_WIN32
#include <dlfcn.h>
#endif
#if CC_TARGET_PLATFORM == CC_PLATFORM_ANDROID
#include <EGL/egl.h>
#endif
#endif

using namespace cocos2d;

// clang-format off
namespace sepglow
{
namespace detail
{
#include "sepglow_cocos2d/engine.inl"      /* what the engine hides */
#include "sepglow_cocos2d/style.inl"       /* styles, and the bakes that nodes share */
#include "sepglow_cocos2d/settings.inl"    /* what a Look holds */
#include "sepglow_cocos2d/page.inl"        /* baked frames and their textures */
#if SEPGLOW_COCOS_GL
#include "sepglow_cocos2d/gl.inl"          /* the context, and stacks */
#include "sepglow_cocos2d/pages_gl.inl"    /* bakes frames on the GPU */
#include "sepglow_cocos2d/batch.inl"       /* draws stacks in the engine's order */
#include "sepglow_cocos2d/survey.inl"      /* what a node covers, and whether it has changed */
#include "sepglow_cocos2d/capture.inl"     /* draws a node into a texture, and bakes that */
#include "sepglow_cocos2d/baker.inl"       /* what the next two share */
#include "sepglow_cocos2d/frame_baker.inl" /* the stack of a sprite's frame */
#include "sepglow_cocos2d/tree_baker.inl"  /* the stack of any other node */
#include "sepglow_cocos2d/upkeep.inl"      /* warming up, and giving memory back */
#include "sepglow_cocos2d/painter.inl"     /* draws a node with its effect */
#else
#include "sepglow_cocos2d/pages_cpu.inl"   /* bakes frames on the CPU */
#include "sepglow_cocos2d/no_gl.inl"       /* draws a node with no effect */
#endif
#include "sepglow_cocos2d/stand_in.inl"    /* draws a node of the game's in its turn */
#include "sepglow_cocos2d/stage.inl"       /* what is done in each frame */
} // namespace detail

using namespace detail;

#include "sepglow_cocos2d/frames.inl"      /* the public calls: baked frames, */
#include "sepglow_cocos2d/look.inl"        /* effects and their settings, */
#include "sepglow_cocos2d/nodes.inl"       /* and nodes */
} // namespace sepglow
// clang-format on
