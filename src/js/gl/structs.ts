// As ../structs.ts, for the structs of the GPU.

export const RECIPE = { bytes: 4 * 23, keepSprite: 19 };
/** Its glow, stroke, inner glow and fill each point at a ramp. */
export const PAINT = {
  bytes: 4 * 50, glowOffsetFixed: 27, strokeWidth: 28, strokeInPixels: 31, ramps: 32, rampCount: 4, glowEmission: 36, bevelAngleFixed: 39,
};
export const SPRITE = { bytes: 4 * 19, peakAlpha: 18 };
export const ITEM = { bytes: 4 * 23, intensity: 1, mask: 2, sprite: 3, paint: 4, transform: 5, tint: 11, z: 15, sliced: 16 };
export const STACK_ITEM = { bytes: 4 * 24, part: 1, stack: 2, style: 3, transform: 4, tint: 10, z: 14, breath: 15, strength: 16, sliced: 17 };
export const TARGET = { bytes: 4 * 28, mode: 1, matrix: 2, viewport: 18, writeDepth: 22, hasScissor: 23, scissor: 24 };
export const DRAWING = { bytes: 4 * 13 };
export const LIMITS = { bytes: 4 * 3, maxPaddedSize: 2 };
export const STATS = { bytes: 4 * 18, masks: 1, pageBytes: 2, scratchBytes: 6, bufferBytes: 8, programs: 10, drawCalls: 14 };
