// Items and targets, and how they are written as C structs.
import { invalid } from "../error.js";
import { choice, readRect, type Rect, rectFields, whole } from "../structs.js";
import type { Style } from "../style.js";
import { type Allocate, heap } from "../wasm.js";
import type { Mask, Stack } from "./baked.js";
import type { Device, Life } from "./device.js";
import type { Paint } from "./paint.js";
import { type Sprite, writeSprites } from "./sources.js";
import { ITEM, STACK_ITEM, TARGET } from "./structs.js";
import { gpu } from "./wasm.js";

const MODES = ["blend", "replace", "replace-straight", "erase"] as const;
const ORIGINS = ["window", "texture"] as const;
const PARTS = ["all", "under", "over"] as const;

export interface Placement {
  /** Where the sprite's top-left corner goes. They are added to the transform. */
  x?: number;
  y?: number;
  /** a, b, c, d, e and f, as for a 2D canvas's setTransform(). */
  transform?: ArrayLike<number>;
  /** The third coordinate for the target's matrix. */
  z?: number;
  /** Multiplies everything: 0xrrggbb, or red, green, blue and alpha from 0 to 1. */
  tint?: number | ArrayLike<number>;
  /** A nine-slice: cut at these borders inside the sprite, and stretched to this size. */
  slice?: { width: number; height: number; left: number; top: number; right: number; bottom: number };
}

/** One thing to draw. Give `mask`, or `sprite` for a bare sprite with no effects. */
export interface Item extends Placement {
  mask?: Mask;
  sprite?: Sprite;
  /** Fades the glow of a mask from `bakeLayer()`: from 0 to the default, 1. */
  intensity?: number;
  /** In place of the colours that the mask was baked with. */
  paint?: Paint;
}

/** One stack to draw. Put any zoom in its transform, and not in the target's matrix, so that live strokes stay sharp. */
export interface StackItem extends Placement {
  stack: Stack;
  /** In place of the look that it was baked with. It may differ in colours, gradients, strengths, offsets and the bevel's light. */
  style?: Style;
  /** From 0 to the default, 1. It multiplies each glow that is not `steady`: see `Style.breathAt()`. */
  breath?: number;
  /** From 0 to the default, 1. It fades all the effects, and at 0 leaves the plain sprite. */
  strength?: number;
  /** For a sprite that you draw yourself: only the effects under it, or only those painted over it. */
  part?: (typeof PARTS)[number];
}

/** How items land in the bound framebuffer. By default they are in pixels of the canvas, y down. */
export interface Target {
  /** Of the bound framebuffer, if that is not the canvas. */
  width?: number;
  height?: number;
  /** With "texture", y = 0 is the first row, as in an uploaded image. The default is the last row. */
  origin?: (typeof ORIGINS)[number];
  /** In place of those three: 16 numbers, column by column, from (x, y, z, 1) to clip space. */
  matrix?: ArrayLike<number>;
  /** As for gl.viewport(). With a matrix and no viewport, yours stays in force. */
  viewport?: Rect;
  /** As for gl.scissor(). By default yours stays in force. */
  scissor?: Rect;
  /** The default, "blend", is premultiplied "over". */
  mode?: (typeof MODES)[number];
  /** Writes depth where a sprite is opaque. Enable the depth test yourself. */
  writeDepth?: boolean;
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
const WHITE = [1, 1, 1, 1];
const partOf = (color: number | ArrayLike<number>, i: number) =>
  typeof color !== "number" ? (color[i] ?? 1) : i < 3 ? ((color >> (16 - 8 * i)) & 255) / 255 : 1;

/** `fields` is the layout of the item whose first word is `at`. */
function writePlacement(at: number, fields: typeof ITEM | typeof STACK_ITEM, placement: Placement, shade = WHITE): void {
  const { x = 0, y = 0, z = 0, transform = IDENTITY, tint = WHITE, slice } = placement;
  const { ints, floats } = heap;
  ints[at] = fields.bytes;
  for (let k = 0; k < 6; k++) floats[at + fields.transform + k] = transform[k];
  floats[at + fields.transform + 4] += x;
  floats[at + fields.transform + 5] += y;
  floats[at + fields.z] = z;
  for (let k = 0; k < 4; k++) floats[at + fields.tint + k] = partOf(tint, k) * shade[k];
  if (!slice) return;
  ints[at + fields.sliced] = 1;
  floats.set([slice.width, slice.height, slice.left, slice.top, slice.right, slice.bottom], at + fields.sliced + 1);
}

export function writeItems(items: readonly Item[], device: Device, life: Life, allocate: Allocate): number {
  const address = allocate(items.length * ITEM.bytes);
  items.forEach((item, i) => {
    const { mask, sprite, intensity = 1, paint = mask?.colors } = item;
    const at = (address + i * ITEM.bytes) / 4;
    const spriteAddress = sprite ? writeSprites([sprite], life, allocate) : 0;
    heap.ints[at + ITEM.mask] = mask?.address("mask", device) ?? 0;
    heap.ints[at + ITEM.sprite] = spriteAddress;
    heap.ints[at + ITEM.paint] = paint?.address ?? 0;
    heap.floats[at + ITEM.intensity] = intensity * (paint?.intensity ?? 1);
    writePlacement(at, ITEM, item, paint?.tint);
  });
  return address;
}

export function writeStackItems(items: readonly StackItem[], device: Device, allocate: Allocate): number {
  const address = allocate(items.length * STACK_ITEM.bytes);
  items.forEach((item, i) => {
    const { stack, style = stack?.colors, breath = 1, strength = 1, part } = item;
    const at = (address + i * STACK_ITEM.bytes) / 4;
    heap.ints[at + STACK_ITEM.part] = choice("item.part", part, PARTS);
    heap.ints[at + STACK_ITEM.stack] = stack?.address("stack", device) ?? 0;
    heap.ints[at + STACK_ITEM.style] = style?.address ?? 0;
    heap.floats[at + STACK_ITEM.breath] = breath;
    heap.floats[at + STACK_ITEM.strength] = strength;
    writePlacement(at, STACK_ITEM, item);
  });
  return address;
}

export function writeTarget(target: Target, { gl }: Device, allocate: Allocate): number {
  const address = allocate(TARGET.bytes);
  const at = address / 4;
  gpu().sepglow_target_init(address, TARGET.bytes);
  if (target.matrix) {
    if (target.matrix.length !== 16) throw invalid(`target.matrix must have 16 numbers, not ${target.matrix.length}`);
    heap.floats.set(target.matrix, at + TARGET.matrix);
  } else {
    const { width = target.viewport?.width ?? gl.drawingBufferWidth, height = target.viewport?.height ?? gl.drawingBufferHeight } = target;
    const origin = choice("target.origin", target.origin, ORIGINS);
    gpu().sepglow_target_pixels(address, whole("target.width", width), whole("target.height", height), origin);
  }
  heap.ints[at + TARGET.mode] = choice("target.mode", target.mode, MODES);
  heap.ints[at + TARGET.writeDepth] = Number(!!target.writeDepth);
  if (target.viewport) heap.ints.set(rectFields("target.viewport", target.viewport), at + TARGET.viewport);
  if (target.scissor) heap.ints.set([1, ...rectFields("target.scissor", target.scissor)], at + TARGET.hasScissor);
  return address;
}

/** The target that the library gives to a drawing. */
export function readTarget(address: number): Target & { matrix: Float32Array } {
  const at = address / 4;
  return {
    matrix: heap.floats.slice(at + TARGET.matrix, at + TARGET.matrix + 16),
    viewport: readRect(address + 4 * TARGET.viewport),
    scissor: heap.ints[at + TARGET.hasScissor] ? readRect(address + 4 * TARGET.scissor) : undefined,
  };
}
