import { destroyed, invalid } from "./error.js";
import type { Options } from "./look.js";
import { OPTION, RAMP, readRect, type Rect, whole } from "./structs.js";
import { encode, inJavaScript } from "./values.js";
import { c, check, create, ERROR_BYTES, finalizers, heap, lastingText, readText, withMemory, writeText } from "./wasm.js";

/** A style file's text, one layer as an object, several layers from the top one down, or a Style. */
export type Look = string | Options | readonly Options[] | Style;

/** The largest number that C's float holds, near enough. */
const HUGE = 3e38;

const freeLater = (address: number) => () => c().sepglow_style_destroy(address);

/** A look that has been read and checked. Every call that takes a Style also takes a plain look. */
export class Style {
  #address: number;
  /** Messages then spell options as the text does. */
  #isText: boolean;

  constructor(look?: Look);
  /** @internal */
  constructor(look: Style, factor: number);
  constructor(look: Look = "", factor = 1) {
    const text = typeof look === "string" ? look : "";
    this.#isText = look instanceof Style ? look.#isText : typeof look === "string";
    this.#address = withMemory((allocate) => create((out, error) => (look instanceof Style
      ? c().sepglow_style_copy(look.address, factor, out, error)
      : c().sepglow_style_parse(...writeText(allocate, text), out, error)), this.reword));
    finalizers.register(this, freeLater(this.#address), this);
    if (look instanceof Style || typeof look === "string") return;
    [look].flat().forEach((options, layer) => (layer ? this.addLayer(options) : this.set(options)));
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw destroyed("style");
    return this.#address;
  }

  /** @internal For the library's messages about this style. */
  get reword(): (message: string) => string {
    return this.#isText ? String : inJavaScript;
  }

  get layerCount(): number {
    return c().sepglow_style_layer_count(this.address);
  }

  /** They name the options that do nothing, such as a `glowColor` with no `glow`. */
  get warnings(): string[] {
    return withMemory((allocate) => {
      const [warnings, out] = [[] as string[], allocate(ERROR_BYTES)];
      while (c().sepglow_style_get_warning(this.address, warnings.length, out)) warnings.push(this.reword(readText(out)));
      return warnings;
    });
  }

  /** Changes some options of one layer, and leaves the others as they are. Numbers past their range are clamped. */
  set(options: Options, layer = 0): this {
    if (Object.prototype.toString.call(options) !== "[object Object]") {
      throw invalid(`a look is a style's text or an object of options, not ${String(options)}`);
    }
    for (const [name, value] of Object.entries(options)) {
      if (/^layers?$/.test(name)) throw invalid("for several layers, give an array of objects as the look");
      if (value === null) this.unset(name, layer);
      else if (value !== undefined) this.#change(name, layer, encode(name, value, this.get(name, layer).numbers.length));
    }
    return this;
  }

  /** Takes an option out, as if it had never been given. */
  unset(name: string, layer = 0): this {
    check((error) => c().sepglow_style_unset(this.address, layer, lastingText(name), error), inJavaScript);
    return this;
  }

  /** Adds a layer beneath the others. */
  addLayer(options: Options = {}): this {
    this.#change("layer", 0, "");
    return this.set(options, this.layerCount - 1);
  }

  /**
   * One option's value, or its default. A colour is red, green, blue and alpha from 0 to 1, a switch
   * is 0 or 1, a word is its place among the option's words, and a ramp has no numbers.
   */
  get(name: string, layer = 0): { isSet: boolean; numbers: number[] } {
    return withMemory((allocate) => {
      const out = allocate(OPTION.bytes);
      check((error) => c().sepglow_style_get(this.address, layer, lastingText(name), out, OPTION.bytes, error), inJavaScript);
      const first = out / 4 + OPTION.numbers;
      const numbers = [...heap.floats.subarray(first, first + heap.ints[out / 4 + OPTION.count])];
      return { isSet: heap.ints[out / 4 + OPTION.isSet] !== 0, numbers };
    });
  }

  /**
   * A gradient, such as `fill`, if it is set. Places and colours are from 0 to 1. With no angle it
   * runs across its effect, or down a fill.
   */
  getRamp(name: string, layer = 0): { angle?: number; stops: { place: number; color: number[] }[] } | undefined {
    return withMemory((allocate) => {
      const at = allocate(RAMP.bytes) / 4;
      check((error) => c().sepglow_style_get_ramp(this.address, layer, lastingText(name), 4 * at, RAMP.bytes, error), inJavaScript);
      const stops = Array.from({ length: heap.ints[at + RAMP.stopCount] }, (_, i) => {
        const first = at + RAMP.stops + i * RAMP.stopWords;
        const [place, ...color] = heap.floats.subarray(first, first + RAMP.stopWords);
        return { place, color };
      });
      return stops.length ? { angle: heap.ints[at + RAMP.isLinear] ? heap.floats[at + RAMP.angle] : undefined, stops } : undefined;
    });
  }

  /** What a sprite of this size covers with its effects, from its top-left corner. */
  bounds(width: number, height: number): Rect {
    const [picture, [scale]] = [this.pictureBounds(Math.ceil(width), Math.ceil(height)), this.get("scale").numbers];
    return { x: picture.x / scale, y: picture.y / scale, width: picture.width / scale, height: picture.height / scale };
  }

  /** The same in the pixels of the finished picture, of which there are `scale` to each of the sprite's. */
  pictureBounds(width: number, height: number): Rect {
    return withMemory((allocate) => {
      const out = allocate(16);
      check((error) => c().sepglow_style_bounds(this.address, whole("width", width), whole("height", height), out, error), this.reword);
      return readRect(out);
    });
  }

  /** From 0 to 1: how bright a breathing glow is at this time, by the look's `period`, `breatheCurve` and `breatheMin`. */
  breathAt(seconds: number): number {
    const [period, curve, least] = ["period", "breathe-curve", "breathe-min"].map((name) => this.get(name).numbers[0]);
    return c().sepglow_breathe(seconds, period, curve, least, 1);
  }

  /** A copy with every length multiplied: the same look, for a sprite with that many times the pixels. */
  scaled(factor: number): Style {
    return new Style(this, factor);
  }

  /** What was made from it stays as it is. */
  destroy(): void {
    finalizers.unregister(this);
    c().sepglow_style_destroy(this.#address);
    this.#address = 0;
  }

  #change(name: string, layer: number, value: number[] | string): void {
    withMemory((allocate) => check((error) => {
      if (typeof value === "string") return c().sepglow_style_set(this.address, layer, lastingText(name), writeText(allocate, value)[0], error);
      const numbers = allocate(4 * value.length);
      heap.floats.set(value.map((number) => Math.min(Math.max(number, -HUGE), HUGE)), numbers / 4);
      return c().sepglow_style_set_numbers(this.address, layer, lastingText(name), numbers, value.length, error);
    }, inJavaScript));
  }
}

/** Runs `use`, and then destroys `thing`. */
export function using<Thing extends { destroy(): void }, T>(thing: Thing, use: (thing: Thing) => T): T {
  try {
    return use(thing);
  } finally {
    thing.destroy();
  }
}

/** Lends a Style for a look. */
export const withStyle = <T>(look: Look, use: (style: Style) => T): T => (look instanceof Style ? use(look) : using(new Style(look), use));
