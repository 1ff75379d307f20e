// Sprites, items and targets, and how they are written as C structs.
import type { Device, Life } from "./device.js";
import { invalid } from "./error.js";
import type { Mask } from "./mask.js";
import type { Paint } from "./paint.js";
import { choice, ITEM, readRect, type Rect, rectFields, SPRITE, TARGET, whole } from "./structs.js";
import { type Allocate, c, heap } from "./wasm.js";

export const FILTERS = ["linear", "nearest", "mipmap"] as const;
const CHANNELS = ["rgba", "bgra", "alpha", "red"] as const;
const ROTATIONS = ["none", "cw", "ccw"] as const;
const MODES = ["blend", "replace", "replace-straight", "erase"] as const;
const ORIGINS = ["window", "texture"] as const;

export type Filter = (typeof FILTERS)[number];

/** A part of an image or a texture. Nothing outside it ever shows, so a sheet needs no gaps. */
export interface Frame {
  /** Its lowest column and row; default 0. */
  x?: number;
  y?: number;
  /** Of the upright sprite, so a rotated frame takes `height` columns. By default it is all there is. */
  width?: number;
  height?: number;
  /** How the packer turned it, by a quarter turn, to store it. */
  rotation?: (typeof ROTATIONS)[number];
}

/** A frame in one of your textures. */
export interface Sprite extends Frame {
  texture: WebGLTexture;
  textureWidth: number;
  textureHeight: number;
  /** The texture holds premultiplied alpha; default false. */
  premultiplied?: boolean;
  /** Its rows run from the bottom up, as after UNPACK_FLIP_Y_WEBGL or in most render targets. */
  bottomUp?: boolean;
  /** "nearest" for pixel art, and "mipmap" for a sprite that will be shrunk. */
  filter?: Filter;
  channels?: (typeof CHANNELS)[number];
  /** The edge pixels run to the frame's edge without fading, so that tiles join. */
  solidEdges?: boolean;
}

/** One thing to draw. Give `mask`, or `sprite` for a bare sprite with no effects. */
export interface Item {
  mask?: Mask;
  sprite?: Sprite;
  /** Where the sprite's top-left corner goes. They are added to the transform. */
  x?: number;
  y?: number;
  /** a, b, c, d, e and f, as for a 2D canvas's setTransform(). */
  transform?: ArrayLike<number>;
  /** The third coordinate for the target's matrix. */
  z?: number;
  /** Multiplies everything: 0xrrggbb, or red, green, blue and alpha from 0 to 1. */
  tint?: number | ArrayLike<number>;
  /** Fades the glow of a mask from `bakeLayer()`: from 0 to the default, 1. */
  intensity?: number;
  /** In place of the colours that the mask was baked with. */
  paint?: Paint;
  /** A nine-slice: cut at these borders inside the sprite, and stretched to this size. */
  slice?: { width: number; height: number; left: number; top: number; right: number; bottom: number };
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

export function writeSprites(sprites: readonly Sprite[], { names }: Life, allocate: Allocate): number {
  const address = allocate(sprites.length * SPRITE.bytes);
  sprites.forEach((sprite, i) => {
    if (!(sprite.texture instanceof WebGLTexture)) throw invalid("sprite.texture must be a WebGLTexture");
    const { x = 0, y = 0, textureWidth, textureHeight } = sprite;
    const rotation = choice("sprite.rotation", sprite.rotation, ROTATIONS);
    const rest = [textureWidth - x, textureHeight - y];
    const { width = rest[rotation ? 1 : 0], height = rest[rotation ? 0 : 1] } = sprite;
    heap.ints.set([
      SPRITE.bytes,
      names.of(sprite.texture),
      whole("sprite.textureWidth", textureWidth),
      whole("sprite.textureHeight", textureHeight),
      ...rectFields("sprite", { x, y, width, height }),
      Number(!!sprite.premultiplied),
      choice("sprite.filter", sprite.filter, FILTERS),
      choice("sprite.channels", sprite.channels, CHANNELS),
      rotation,
      Number(!!sprite.bottomUp),
      Number(!!sprite.solidEdges),
    ], (address + i * SPRITE.bytes) / 4);
  });
  return address;
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
const WHITE = [1, 1, 1, 1];
const partOf = (color: number | ArrayLike<number>, i: number) =>
  typeof color !== "number" ? (color[i] ?? 1) : i < 3 ? ((color >> (16 - 8 * i)) & 255) / 255 : 1;

export function writeItems(items: readonly Item[], device: Device, life: Life, allocate: Allocate): number {
  const address = allocate(items.length * ITEM.bytes);
  items.forEach(({ mask, sprite, x = 0, y = 0, z = 0, transform = IDENTITY, tint = WHITE, intensity = 1, slice, paint = mask?.paint }, i) => {
    const at = (address + i * ITEM.bytes) / 4;
    const spriteAddress = sprite ? writeSprites([sprite], life, allocate) : 0;
    const { ints, floats } = heap;
    ints[at] = ITEM.bytes;
    ints[at + ITEM.mask] = mask?.address(device) ?? 0;
    ints[at + ITEM.sprite] = spriteAddress;
    ints[at + ITEM.paint] = paint?.address ?? 0;
    floats[at + ITEM.intensity] = intensity * (paint?.intensity ?? 1);
    for (let k = 0; k < 6; k++) floats[at + ITEM.transform + k] = transform[k];
    floats[at + ITEM.transform + 4] += x;
    floats[at + ITEM.transform + 5] += y;
    floats[at + ITEM.z] = z;
    for (let k = 0; k < 4; k++) floats[at + ITEM.tint + k] = partOf(tint, k) * (paint?.tint[k] ?? 1);
    if (!slice) return;
    ints[at + ITEM.sliced] = 1;
    floats.set([slice.width, slice.height, slice.left, slice.top, slice.right, slice.bottom], at + ITEM.sliced + 1);
  });
  return address;
}

export function writeTarget(target: Target, { gl }: Device, allocate: Allocate): number {
  const address = allocate(TARGET.bytes);
  const at = address / 4;
  c().sepglow_target_init(address, TARGET.bytes);
  if (target.matrix) {
    if (target.matrix.length !== 16) throw invalid(`target.matrix must have 16 numbers, not ${target.matrix.length}`);
    heap.floats.set(target.matrix, at + TARGET.matrix);
  } else {
    const { width = target.viewport?.width ?? gl.drawingBufferWidth, height = target.viewport?.height ?? gl.drawingBufferHeight } = target;
    const origin = choice("target.origin", target.origin, ORIGINS);
    c().sepglow_target_pixels(address, whole("target.width", width), whole("target.height", height), origin);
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
