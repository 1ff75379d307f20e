/**
 * - `invalid`: a bad argument, or a fault in a look.
 * - `limit`: too large for the library or for this GPU.
 * - `memory`: out of CPU or GPU memory.
 * - `unreadable`: the browser hides or falsifies an image's pixels.
 * - `wasm`: the browser would not compile the WebAssembly.
 * - `gl`: no usable WebGL, or an engine that is too old for a filter.
 * - `lost`: a mask or a stack was baked before its WebGL context was lost.
 * - `destroyed`: an object was used after its `destroy()`.
 */
export type ErrorCode = "invalid" | "limit" | "memory" | "unreadable" | "wasm" | "gl" | "lost" | "destroyed";

/** Every failure of this package. The message names the cause. */
export class SepglowError extends Error {
  override name = "SepglowError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string) => new SepglowError("invalid", message);
export const destroyed = (what: string) => new SepglowError("destroyed", `this ${what} has been destroyed`);

const warned = new Set<string>();

/** For what goes wrong in play, where an exception would stop the engine's loop. Messages that differ only in numbers count as one. */
export function warnOnce(message: string): void {
  const kind = message.replace(/[\d.]+/g, "");
  if (!warned.has(kind)) console.warn(`sepglow: ${message}`);
  warned.add(kind);
}
