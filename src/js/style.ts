import { destroyed, invalid } from "./error.js";
import type { Options } from "./look.js";
import { OPTION, PAINT, RAMP, RECIPE, readRect, type Rect } from "./structs.js";
import { type Allocate, c, check, ERROR_BYTES, finalizers, heap, readText, withMemory, writeText } from "./wasm.js";

/** A style file's text, one layer as an object, several layers from the top one down, or a Style. */
export type Look = string | Options | readonly Options[] | Style;

/** The options that are lengths. */
const LENGTHS = [
  "glow", "glow-spread", "glow-offset", "stroke", "stroke-softness", "stroke-gap", "inner-glow", "inner-glow-offset", "bevel",
];

/** @internal The options that are gradients, in the order of a paint's fields. */
export const RAMPS = ["glow-ramp", "stroke-ramp", "inner-glow-ramp", "fill"];

const hyphenate = (name: string) => name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
const freeLater = (address: number) => () => c().sepglow_style_destroy(address);

/** Numbers below 1e-6 would be written with an exponent. */
const decimal = (value: number) => String(Number(value.toFixed(6)));

function hexColor(name: string, value: number): string {
  if (value !== (value & 0xffffff)) throw invalid(`${name}: as a number, a colour is from 0x000000 to 0xffffff, not ${value}`);
  return `#${value.toString(16).padStart(6, "0")}`;
}

/** A look that has been read and checked. Every call that takes a Style also takes a plain look. */
export class Style {
  #address = 0;
  // The C library cannot copy a style, so a copy reads the same text and makes the same changes.
  #text = "";
  #changes = new Map<string, [layer: number, name: string, value: string]>();

  constructor(look: Look = "") {
    if (look instanceof Style) this.#text = look.#text;
    else if (typeof look === "string") this.#text = look;
    withMemory((allocate) => {
      const out = allocate(4);
      check((error) => c().sepglow_style_parse(...writeText(allocate, this.#text), out, error));
      this.#address = heap.ints[out / 4];
    });
    finalizers.register(this, freeLater(this.#address), this);

    if (look instanceof Style) {
      while (this.layerCount < look.layerCount) this.addLayer();
      for (const change of look.#changes.values()) this.#change(...change);
    } else if (typeof look !== "string") {
      [look].flat().forEach((options, layer) => (layer ? this.addLayer(options) : this.set(options)));
    }
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw destroyed("style");
    return this.#address;
  }

  get layerCount(): number {
    return c().sepglow_style_layer_count(this.address);
  }

  /** They name the options that do nothing, such as a `glow-color` with no `glow`. */
  get warnings(): string[] {
    return withMemory((allocate) => {
      const [warnings, out] = [[] as string[], allocate(ERROR_BYTES)];
      while (c().sepglow_style_get_warning(this.address, warnings.length, out)) warnings.push(readText(out));
      return warnings;
    });
  }

  /** Changes some options of one layer, and leaves the others as they are. */
  set(options: Options, layer = 0): this {
    if (Object.prototype.toString.call(options) !== "[object Object]") {
      throw invalid(`a look is a style's text or an object of options, not ${String(options)}`);
    }
    for (const [key, value] of Object.entries(options)) {
      if (value === undefined) continue;
      const name = hyphenate(key);
      if (name === "layer" || name === "layers") throw invalid("for several layers, give an array of objects as the look");
      const { numbers } = this.get(name, layer);
      const takesColors = numbers.length === 4 || numbers.length === 0; // A ramp has no numbers.
      const spell = (part: unknown) =>
        typeof part !== "number" ? String(part) : takesColors ? hexColor(name, part) : decimal(part);
      this.#change(layer, name, [value].flat().map(spell).join(", "));
    }
    return this;
  }

  /** Adds a layer beneath the others. */
  addLayer(options: Options = {}): this {
    withMemory((allocate) => check((error) => c().sepglow_style_set(this.address, 0, writeText(allocate, "layer")[0], 0, error)));
    return this.set(options, this.layerCount - 1);
  }

  /**
   * One option's value, or its default. A colour is red, green, blue and alpha from 0 to 1, a switch
   * is 0 or 1, a word is its place among the option's words, and a ramp has no numbers.
   */
  get(name: string, layer = 0): { isSet: boolean; numbers: number[] } {
    return withMemory((allocate) => {
      const out = allocate(OPTION.bytes);
      const [text] = writeText(allocate, hyphenate(name));
      check((error) => c().sepglow_style_get(this.address, layer, text, out, OPTION.bytes, error));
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
    const index = RAMPS.indexOf(hyphenate(name));
    if (index < 0) throw invalid(`a gradient is one of ${RAMPS.join(", ")}, not ${name}`);
    return withMemory((allocate) => {
      const { paint } = this.readLayer(layer, allocate);
      const at = heap.ints[paint / 4 + PAINT.ramps + index] / 4;
      if (!at) return undefined;
      const stops = Array.from({ length: heap.ints[at + RAMP.stopCount] }, (_, i) => {
        const first = at + RAMP.stops + i * RAMP.stopWords;
        const [place, ...color] = heap.floats.subarray(first, first + RAMP.stopWords);
        return { place, color };
      });
      return { angle: heap.ints[at + RAMP.isLinear] ? heap.floats[at + RAMP.angle] : undefined, stops };
    });
  }

  /** What a sprite of this size covers with its effects, from its top-left corner. */
  bounds(width: number, height: number): Rect {
    let [left, top, right, bottom] = [0, 0, width, height];
    for (let layer = 0; layer < this.layerCount; layer++) {
      const box = withMemory((allocate) => {
        const [{ recipe, paint }, out] = [this.readLayer(layer, allocate), allocate(16)];
        check((error) => c().sepglow_bounds(recipe, paint, width, height, out, error));
        return readRect(out);
      });
      [left, top] = [Math.min(left, box.x), Math.min(top, box.y)];
      [right, bottom] = [Math.max(right, box.x + box.width), Math.max(bottom, box.y + box.height)];
    }
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** A copy with every length multiplied: the same look, for a sprite with that many times the pixels. */
  scaled(factor: number): Style {
    const copy = new Style(this);
    for (let layer = 0; layer < this.layerCount && factor !== 1; layer++) {
      for (const name of LENGTHS) {
        const { isSet, numbers } = this.get(name, layer);
        const least = name === "bevel" ? 1 : -Infinity;
        if (isSet) copy.set({ [name]: numbers.map((length) => Math.max(length * factor, least)) }, layer);
      }
    }
    return copy;
  }

  /** Masks that were baked from it stay baked. */
  destroy(): void {
    finalizers.unregister(this);
    c().sepglow_style_destroy(this.#address);
    this.#address = 0;
  }

  /** @internal The paint's ramps lie in the style. */
  readLayer(layer: number, allocate: Allocate): { recipe: number; paint: number; intensity: number } {
    const [recipe, paint, out] = [allocate(RECIPE.bytes), allocate(PAINT.bytes), allocate(4)];
    c().sepglow_recipe_init(recipe, RECIPE.bytes);
    c().sepglow_paint_init(paint, PAINT.bytes);
    check((error) => c().sepglow_style_get_layer(this.address, layer, recipe, paint, out, error));
    return { recipe, paint, intensity: heap.floats[out / 4] };
  }

  #change(layer: number, name: string, value: string): void {
    withMemory((allocate) => {
      const [[nameText], [valueText]] = [writeText(allocate, name), writeText(allocate, value)];
      check((error) => c().sepglow_style_set(this.address, layer, nameText, valueText, error));
    });
    this.#changes.delete(`${layer} ${name}`); // A later change must also be made later in a copy.
    this.#changes.set(`${layer} ${name}`, [layer, name, value]);
  }
}

/** Lends a Style for a look. */
export function withStyle<T>(look: Look, use: (style: Style) => T): T {
  if (look instanceof Style) return use(look);
  const style = new Style(look);
  try {
    return use(style);
  } finally {
    style.destroy();
  }
}
