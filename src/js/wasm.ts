// The module for styles and the CPU, and its memory, which the module for WebGL shares.
import { Binary } from "./binary.js";
import { type ErrorCode, SepglowError } from "./error.js";
import packed from "./wasm-bytes.js";

/** build-aux/pack-npm exports the C functions that are named here. */
type Exported =
  | "calloc"
  | "free"
  | "malloc"
  | "realloc"
  | "sepglow_breathe"
  | "sepglow_fields_create"
  | "sepglow_fields_destroy"
  | "sepglow_fields_paint"
  | "sepglow_pixels_measure"
  | "sepglow_style_bounds"
  | "sepglow_style_copy"
  | "sepglow_style_destroy"
  | "sepglow_style_get"
  | "sepglow_style_get_ramp"
  | "sepglow_style_get_warning"
  | "sepglow_style_layer_count"
  | "sepglow_style_parse"
  | "sepglow_style_render"
  | "sepglow_style_set"
  | "sepglow_style_set_numbers"
  | "sepglow_style_unset";

export type Calls<Name extends string> = Record<Name, (...values: number[]) => number>;

/** What libc.c takes from JavaScript. */
export const library = {
  parseFloat: (text: number) => parseFloat(readText(text)),
  remainder: (x: number, y: number) => x % y,
  sin: Math.sin,
  cos: Math.cos,
};

const core = new Binary<Calls<Exported> & { memory: WebAssembly.Memory }>(packed, "start", () =>
  ({ library, env: { emscripten_notify_memory_growth: view } }));

/** Views of the memory. They are replaced when it grows, so do not keep one across a call. */
export const heap = { bytes: new Uint8Array(), ints: new Int32Array(), floats: new Float32Array() };

function view(): void {
  const { buffer } = core.exports.memory;
  Object.assign(heap, { bytes: new Uint8Array(buffer), ints: new Int32Array(buffer), floats: new Float32Array(buffer) });
}

export function c(): typeof core.exports {
  if (!heap.bytes.length) view();
  return core.exports;
}

/**
 * Compiles the WebAssembly for pictures and styled textures in the background. Without this it is compiled when first
 * needed, which some older browsers refuse to do.
 */
export const start = (): Promise<void> => core.start();

/** Zeroed memory, to be freed by the caller. */
export function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 && c().calloc(bytes || 1, 1);
  if (!address) throw new SepglowError("memory", "out of memory");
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

const texts = new Map<string, number>();

/** For texts of which there are only a few different ones. They are kept for ever. */
export function lastingText(text: string): number {
  if (!texts.has(text)) texts.set(text, writeText(allocate, text)[0]);
  return texts.get(text)!;
}

export const ERROR_BYTES = 512;
const CODES: Record<number, ErrorCode> = { 1: "invalid", 2: "limit", 3: "memory" };
let errorAddress = 0;

/** Makes a call that takes a `sepglow_error`, and throws if it fails. */
export function check(call: (error: number) => number, reword = (message: string) => message): void {
  const status = call((errorAddress ||= allocate(ERROR_BYTES)));
  if (status) throw new SepglowError(CODES[status] ?? "gl", reword(readText(errorAddress)));
}

/** The same for a call that makes an object. Returns its address. */
export const create = (call: (out: number, error: number) => number, reword?: (message: string) => string): number =>
  withMemory((allocate) => {
    const out = allocate(4);
    check((error) => call(out, error), reword);
    return heap.ints[out / 4];
  });

/** Frees the C side of objects that were dropped without `destroy()`. */
export const finalizers = new FinalizationRegistry<() => void>((free) => free());
