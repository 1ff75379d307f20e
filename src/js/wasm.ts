// The WebAssembly module and its memory. It is started when first needed, and serves all contexts.
import { type ErrorCode, SepglowError } from "./error.js";
import hexadecimal from "./wasm-bytes.js";

/** build-aux/pack-npm exports the C functions that are named here. */
type Exported =
  | "malloc"
  | "free"
  | "js_create"
  | "js_drawing_callback"
  | "sepglow_abandon"
  | "sepglow_atlas_draw"
  | "sepglow_atlas_init"
  | "sepglow_atlas_plan"
  | "sepglow_bake"
  | "sepglow_bake_drawings"
  | "sepglow_bake_group"
  | "sepglow_bake_style"
  | "sepglow_bake_style_drawings"
  | "sepglow_bounds"
  | "sepglow_destroy"
  | "sepglow_draw"
  | "sepglow_get_limits"
  | "sepglow_get_stats"
  | "sepglow_mask_bounds"
  | "sepglow_mask_create"
  | "sepglow_mask_destroy"
  | "sepglow_paint_init"
  | "sepglow_recipe_init"
  | "sepglow_style_destroy"
  | "sepglow_style_get"
  | "sepglow_style_get_layer"
  | "sepglow_style_get_warning"
  | "sepglow_style_layer_count"
  | "sepglow_style_parse"
  | "sepglow_style_set"
  | "sepglow_target_init"
  | "sepglow_target_pixels"
  | "sepglow_trim";

export type Functions = Record<string, (...values: number[]) => unknown>;
type Exports = Record<Exported, (...values: number[]) => number> & { memory: WebAssembly.Memory; _initialize(): void };

/** What the module calls. Whoever calls into it sets these first. */
export const imports: { gl?: Functions; draw?: (index: number, target: number) => number } = {};

/** Views of the memory. They are replaced when it grows, so do not keep one across a call. */
export const heap = { bytes: new Uint8Array(), ints: new Int32Array(), floats: new Float32Array() };

let started: Exports | undefined;

function start(): Exports {
  // The module is small enough to compile at once, which spares users an await and a file to serve.
  const bytes = new Uint8Array(hexadecimal.length / 2).map((_, i) => parseInt(hexadecimal.slice(2 * i, 2 * i + 2), 16));
  const module = new WebAssembly.Module(bytes);
  const gl: Functions = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from === "gl") gl[name] = (...values) => imports.gl![name](...values);
  }
  const view = () => {
    const { buffer } = exports.memory;
    Object.assign(heap, { bytes: new Uint8Array(buffer), ints: new Int32Array(buffer), floats: new Float32Array(buffer) });
  };
  const exports = new WebAssembly.Instance(module, {
    gl,
    host: { draw: (index: number, target: number) => imports.draw!(index, target) },
    env: { emscripten_notify_memory_growth: view },
  }).exports as Exports;
  view();
  exports._initialize();
  return exports;
}

export const c = (): Exports => (started ??= start());

/** Zeroed memory, to be freed by the caller. */
export function allocate(bytes: number): number {
  const address = c().malloc(bytes || 1);
  if (!address) throw new SepglowError("memory", "out of memory");
  heap.bytes.fill(0, address, address + bytes);
  return address;
}

/** Memory that lasts until `use` returns. */
export function withMemory<T>(use: (allocate: Allocate) => T): T {
  const blocks: number[] = [];
  try {
    return use((bytes) => blocks[blocks.push(allocate(bytes)) - 1]);
  } finally {
    for (const block of blocks) c().free(block);
  }
}

export type Allocate = (bytes: number) => number;

export const readText = (address: number) =>
  new TextDecoder().decode(heap.bytes.subarray(address, heap.bytes.indexOf(0, address)));

/** Returns the address of the text, which ends in a NUL, and its length without that. */
export function writeText(allocate: Allocate, text: string): [address: number, length: number] {
  const bytes = new TextEncoder().encode(text);
  const address = allocate(bytes.length + 1);
  heap.bytes.set(bytes, address);
  return [address, bytes.length];
}

export const ERROR_BYTES = 512;
const CODES: Record<number, ErrorCode> = { 1: "invalid", 2: "limit", 3: "memory" };
let errorAddress = 0;

/** Makes a call that takes a `sepglow_error`, and throws if it fails. */
export function check(call: (error: number) => number): void {
  const status = call((errorAddress ||= allocate(ERROR_BYTES)));
  if (status) throw new SepglowError(CODES[status] ?? "gl", readText(errorAddress));
}

/** Frees the C side of objects that were dropped without `destroy()`. */
export const finalizers = new FinalizationRegistry<() => void>((free) => free());
