// The module for WebGL. It lives in the other module's memory, so it reads the same styles, and a
// game that needs no WebGL of ours leaves it out.
import { Binary, type Functions } from "../binary.js";
import { c, type Calls, library, start } from "../wasm.js";
import packed from "./wasm-bytes.js";

/** build-aux/pack-npm exports the C functions that are named here. */
type Exported =
  | "js_create"
  | "js_drawing_callback"
  | "sepglow_abandon"
  | "sepglow_bake"
  | "sepglow_bake_drawings"
  | "sepglow_bake_group"
  | "sepglow_bake_style"
  | "sepglow_bake_style_drawings"
  | "sepglow_destroy"
  | "sepglow_draw"
  | "sepglow_get_limits"
  | "sepglow_get_stats"
  | "sepglow_mask_bounds"
  | "sepglow_mask_create"
  | "sepglow_mask_destroy"
  | "sepglow_stack_bake"
  | "sepglow_stack_bake_drawings"
  | "sepglow_stack_create"
  | "sepglow_stack_destroy"
  | "sepglow_stack_draw"
  | "sepglow_stack_flatten"
  | "sepglow_stack_prepare"
  | "sepglow_style_get_layer"
  | "sepglow_style_warm_up"
  | "sepglow_target_init"
  | "sepglow_target_pixels"
  | "sepglow_trim";

/** What the module calls. Whoever calls into it sets these first. */
export const imports: { gl?: Functions; draw?: (index: number, target: number) => number } = {};

const binary = new Binary<Calls<Exported>>(packed, "startGl", (module) => {
  const gl: Functions = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from === "gl") gl[name] = (...values) => imports.gl![name](...values);
  }
  return { gl, library, host: { draw: (index: number, target: number) => imports.draw!(index, target) }, env: c() };
});

export const gpu = (): Calls<Exported> => binary.exports;

/** As `start()`, and also for filters and a Context. */
export async function startGl(): Promise<void> {
  await start();
  await binary.start();
}
