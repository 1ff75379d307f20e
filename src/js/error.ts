/**
 * - `invalid`: a bad argument, or a fault in a look.
 * - `limit`: too large for the library or for this GPU.
 * - `memory`: out of CPU or GPU memory.
 * - `gl`: no usable WebGL.
 * - `lost`: a mask was baked before its WebGL context was lost.
 * - `destroyed`: an object was used after its `destroy()`.
 */
export type ErrorCode = "invalid" | "limit" | "memory" | "gl" | "lost" | "destroyed";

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
