// An image to its finished picture, on the CPU.
import { destroyed } from "../error.js";
import type { Frame } from "../frame.js";
import { PIXELS, readRect, type Rect, rectFields } from "../structs.js";
import { type Look, type Style, using } from "../style.js";
import { type Allocate, c, check, create, finalizers, heap, withMemory } from "../wasm.js";
import type { Image } from "./image.js";
import { Page } from "./page.js";
import { checkSize, type Cut, cutFrames, paintInto, renderInto, type ResultOptions, type SourceOptions, styleFor } from "./pixels.js";

export interface Measures {
  /** The greatest alpha, from 0 to 1. */
  peakAlpha: number;
  /** The smallest rectangle that holds all that is not clear. */
  ink: Rect;
}

export interface FieldOptions extends SourceOptions, Partial<Measures> {
  /** By default it is the whole image. */
  frame?: Frame;
  /** Any rectangle of the picture, in its own pixels, from the sprite's top-left corner. By default it is the whole picture. */
  window?: Rect;
}

export interface RenderOptions extends FieldOptions, ResultOptions {}

export interface Placed {
  /** Where the picture's top-left corner lies from the sprite's, in pixels of the image. */
  left: number;
  top: number;
}

export interface Picture extends Page, Placed {
  /** Pixels of the picture to a pixel of the image: the look's `scale`. */
  scale: number;
}

/** @internal */
export const measureCut = (cut: Cut): Measures => withMemory((allocate) => {
  const sprite = cut.write(allocate);
  check((error) => c().sepglow_pixels_measure(sprite, error));
  return { peakAlpha: heap.floats[sprite / 4 + PIXELS.peakAlpha], ink: readRect(sprite + 4 * PIXELS.ink) };
});

/** What a render finds by itself. Pass it as options to spare each of many windows the search. */
export const measure = (image: Image, { frame = {} }: { frame?: Frame } = {}): Measures => measureCut(cutFrames(image, [frame])[0]);

function readSubject(image: Image, style: Style, options: FieldOptions, allocate: Allocate): { sprite: number; window: Rect } {
  const [cut] = cutFrames(image, [options.frame ?? {}], options.premultiplied);
  const [x, y, width, height] = rectFields("window", options.window ?? style.pictureBounds(cut.width, cut.height));
  checkSize("the picture", { width, height });
  return { sprite: cut.write(allocate, options), window: { x, y, width, height } };
}

function newPicture({ x, y, width, height }: Rect, style: Style): [picture: Picture, all: Rect] {
  const [scale] = style.get("scale").numbers;
  return [Object.assign(new Page(width, height), { left: x / scale, top: y / scale, scale }), { x: 0, y: 0, width, height }];
}

/** Gives an image, or one frame of it, the look. The picture is just large enough for the effects. */
export function render(image: Image, look: Look, options: RenderOptions = {}): Picture {
  return using(styleFor(look, options), (style) => withMemory((allocate) => {
    const { sprite, window } = readSubject(image, style, options, allocate);
    const [picture, all] = newPicture(window, style);
    renderInto(picture, all, style, sprite, [window.x, window.y], options);
    return picture;
  }));
}

export interface RepaintOptions extends ResultOptions {
  /** It may differ from the first look in colours, gradients, strengths and the bevel's light. */
  look?: Look;
  /** From 0 to the default, 1. It multiplies each glow that is not `steady`: see `Style.breathAt()`. */
  breath?: number;
}

const freeLater = (address: number) => () => c().sepglow_fields_destroy(address);

/** `render()` in two steps, for a picture that is painted many times, such as the frames of a breath. It keeps the blurs and distances. */
export class Fields {
  #address: number;
  #window: Rect;
  #style: Style;
  #source: SourceOptions;

  constructor(image: Image, look: Look, options: FieldOptions = {}) {
    const style = (this.#style = styleFor(look, options));
    this.#source = { resolution: options.resolution, nearest: options.nearest };
    [this.#window, this.#address] = withMemory((allocate) => {
      const [{ sprite, window }, rect] = [readSubject(image, style, options, allocate), allocate(16)];
      heap.ints.set(rectFields("window", window), rect / 4);
      return [window, create((out, error) => c().sepglow_fields_create(style.address, sprite, rect, out, error), style.reword)];
    });
    finalizers.register(this, freeLater(this.#address), this);
  }

  paint({ look, breath = 1, ...options }: RepaintOptions = {}): Picture {
    if (!this.#address) throw destroyed("Fields");
    return using(look === undefined ? this.#style.scaled(1) : styleFor(look, this.#source), (style) => {
      const [picture, all] = newPicture(this.#window, style);
      paintInto(picture, all, options, (result) =>
        check((error) => c().sepglow_fields_paint(this.#address, style.address, breath, result, error), style.reword));
      return picture;
    });
  }

  destroy(): void {
    finalizers.unregister(this);
    c().sepglow_fields_destroy(this.#address);
    this.#style.destroy();
    this.#address = 0;
  }
}
