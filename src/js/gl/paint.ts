import { destroyed } from "../error.js";
import { RAMP } from "../structs.js";
import { type Look, type Style, withStyle } from "../style.js";
import { type Allocate, allocate, c, check, finalizers, heap, withMemory } from "../wasm.js";
import { PAINT, RECIPE } from "./structs.js";
import { gpu } from "./wasm.js";

/** These take the place of the look's own options. */
export interface PaintOptions {
  /** Which layer of the look; default 0. */
  layer?: number;
  /** The glow's offset is in the target's space, so that shadows fall the same way as sprites turn. */
  glowOffsetFixed?: boolean;
  /** The same for the bevel's light. */
  bevelAngleFixed?: boolean;
  /** Multiplies the glow's light, for a float framebuffer and a bloom pass: 0 to 64. */
  glowEmission?: number;
  /** For a live stroke: a width up to the baked one. */
  strokeWidth?: number;
  /** For a live stroke: its width, softness and gap are in pixels of the target. */
  strokeInPixels?: boolean;
  /** Slides the gradient of the glow, stroke, inner glow or fill along. Positions past 1 start again at 0. */
  rampShift?: { glow?: number; stroke?: number; innerGlow?: number; fill?: number };
}

/** @internal The paint's ramps lie in the style. */
export function readLayer(style: Style, layer: number, allocate: Allocate): { recipe: number; paint: number; intensity: number } {
  const [recipe, paint, out] = [allocate(RECIPE.bytes), allocate(PAINT.bytes), allocate(4)];
  [heap.ints[recipe / 4], heap.ints[paint / 4]] = [RECIPE.bytes, PAINT.bytes];
  check((error) => gpu().sepglow_style_get_layer(style.address, layer, recipe, paint, out, error), style.reword);
  return { recipe, paint, intensity: heap.floats[out / 4] };
}

const freeLater = (address: number) => () => c().free(address);

/**
 * The part of a look that is free to change at each draw, for masks from `bakeLayer()`: colours,
 * ramps, strengths, the glow's offset, the light and the flash. The look's lengths are ignored.
 */
export class Paint {
  /** A `sepglow_paint`, followed by its ramps. */
  #address = allocate(PAINT.bytes + PAINT.rampCount * RAMP.bytes);
  /** @internal An item multiplies its own by these. */
  intensity = 1;
  /** @internal */
  tint = [1, 1, 1, 1];

  constructor(look: Look = "", options: PaintOptions = {}) {
    finalizers.register(this, freeLater(this.#address), this);
    this.replace(look, options);
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw destroyed("paint");
    return this.#address;
  }

  /** Makes it what a new Paint would be. This is cheap enough for every frame. */
  replace(look: Look, options: PaintOptions = {}): this {
    const { address } = this;
    const at = address / 4;
    withStyle(look, (style) => withMemory((allocate) => {
      const { paint, intensity } = readLayer(style, options.layer ?? 0, allocate);
      this.intensity = intensity;
      this.tint = style.get("tint").numbers;
      heap.bytes.copyWithin(address, paint, paint + PAINT.bytes);
      (["glow", "stroke", "innerGlow", "fill"] as const).forEach((effect, i) => {
        const [theirs, ours] = [heap.ints[at + PAINT.ramps + i], address + PAINT.bytes + i * RAMP.bytes];
        if (!theirs) return;
        heap.bytes.copyWithin(ours, theirs, theirs + RAMP.bytes);
        heap.ints[ours / 4] = RAMP.bytes;
        heap.floats[ours / 4 + RAMP.shift] += options.rampShift?.[effect] ?? 0;
        heap.ints[at + PAINT.ramps + i] = ours;
      });
    }));
    for (const name of ["glowOffsetFixed", "bevelAngleFixed", "strokeInPixels"] as const) {
      if (options[name] !== undefined) heap.ints[at + PAINT[name]] = Number(options[name]);
    }
    for (const name of ["glowEmission", "strokeWidth"] as const) {
      if (options[name] !== undefined) heap.floats[at + PAINT[name]] = options[name];
    }
    return this;
  }

  destroy(): void {
    finalizers.unregister(this);
    c().free(this.#address);
    this.#address = 0;
  }
}
