// What is baked: sprites and drawings, and how they are written as C structs.
import { invalid } from "../error.js";
import { type Frame, resolveFrame } from "../frame.js";
import { choice, type Rect, rectFields, whole } from "../structs.js";
import { type Allocate, heap } from "../wasm.js";
import type { Life } from "./device.js";
import type { Target } from "./items.js";
import { DRAWING, SPRITE } from "./structs.js";
import { gpu } from "./wasm.js";

const FILTERS = ["linear", "nearest", "mipmap"] as const;
const CHANNELS = ["rgba", "bgra", "alpha", "red"] as const;

export type Filter = (typeof FILTERS)[number];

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

/** Something that you draw yourself: a skeleton's mesh, a dissolving sprite, a line of text. */
export interface Drawing {
  /** What it covers, in whole units of any space that you like, y down. Leave no room for effects. */
  bounds: Rect;
  /** What a look's gradients span, if you draw only a part of something. By default it is the bounds. */
  untrimmed?: Rect;
  /**
   * Draws premultiplied colour into the bound framebuffer, whose viewport and scissor are set. Give
   * `target.matrix` to your vertex shader, or all of `target` to `Context.draw()`.
   */
  draw(target: Target & { matrix: Float32Array }): void;
  filter?: Filter;
  /** Your shader writes linear light, as one that reads an sRGB texture does. */
  linearLight?: boolean;
}

export type Source = Sprite | Drawing;

export function writeSprites(sprites: readonly Sprite[], { names }: Life, allocate: Allocate): number {
  const address = allocate(sprites.length * SPRITE.bytes);
  sprites.forEach((sprite, i) => {
    if (!(sprite.texture instanceof WebGLTexture)) throw invalid("sprite.texture must be a WebGLTexture");
    const size = [whole("sprite.textureWidth", sprite.textureWidth), whole("sprite.textureHeight", sprite.textureHeight)] as const;
    const { x, y, width, height, turn } = resolveFrame("sprite", sprite, ...size);
    const at = (address + i * SPRITE.bytes) / 4;
    heap.ints.set([
      SPRITE.bytes, names.of(sprite.texture), ...size, x, y, width, height,
      Number(!!sprite.premultiplied),
      choice("sprite.filter", sprite.filter, FILTERS),
      choice("sprite.channels", sprite.channels, CHANNELS),
      turn,
      Number(!!sprite.bottomUp),
      Number(!!sprite.solidEdges),
      ...rectFields("sprite.untrimmed", sprite.untrimmed),
    ], at);
    heap.floats[at + SPRITE.peakAlpha] = sprite.peakAlpha ?? 0;
  });
  return address;
}

/** Each one's callback gets its index. */
export function writeDrawings(drawings: readonly Drawing[], allocate: Allocate): number {
  const address = allocate(drawings.length * DRAWING.bytes);
  drawings.forEach(({ bounds, filter, linearLight, untrimmed }, index) => {
    if (!bounds) throw invalid("a drawing needs its bounds");
    heap.ints.set([
      DRAWING.bytes, ...rectFields("drawing.bounds", bounds), choice("drawing.filter", filter, FILTERS),
      Number(!!linearLight), gpu().js_drawing_callback(), index, ...rectFields("drawing.untrimmed", untrimmed),
    ], (address + index * DRAWING.bytes) / 4);
  });
  return address;
}
