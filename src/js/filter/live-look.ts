// What the engines' filters share: a look that may change, and is baked and drawn anew in every frame.
import { SepglowError, warnOnce } from "../error.js";
import type { Mask, Stack } from "../gl/baked.js";
import { Context } from "../gl/context.js";
import type { Target } from "../gl/items.js";
import { readLayer } from "../gl/paint.js";
import type { Sprite } from "../gl/sources.js";
import type { Gl } from "../gl/state.js";
import { gpu } from "../gl/wasm.js";
import type { Options } from "../look.js";
import type { Rect } from "../structs.js";
import { type Look, Style, using } from "../style.js";
import { withMemory } from "../wasm.js";

/** Filters run one after another, so all those of a renderer share a context and the memory of one stack and one mask. */
const shared = new WeakMap<Gl, { context: Context; stack?: Stack; mask?: Mask }>();

function sharedBy(gl: Gl) {
  if (!shared.has(gl)) shared.set(gl, { context: new Context(gl) });
  return shared.get(gl)!;
}

/** The look for one size on the screen. */
interface Fit {
  style: Style;
  /** Pixels of the input to one of the bake's: 1, unless the look or the input is too large for that. */
  step: number;
  /** The most pixels that the effects add on any side. */
  reach: number;
  /** How far in from the shape's edge its effects reach, in pixels. */
  depth: number;
  /** A mask of one layer can draw it. That reads the engine's texture, and so saves the two copies that a stack takes. */
  isSimple: boolean;
}

/** One frame's input. */
export interface Subject {
  /** The part of the engine's texture that holds anything. */
  sprite: Sprite & Rect;
  /** What gradients span, from that part's top-left corner. */
  span: Rect;
  /** Pixels to a unit of the look's lengths. */
  factor: number;
  /** Unless the look says otherwise, gradients span only what is not clear. That takes a read from the GPU. */
  isText?: boolean;
}

const COARSEST = 1 << 12;
/** A filter that many objects share is seen at about this many sizes, at the most. */
const KEPT_FITS = 8;
/** The furthest that a drawing's rectangles may lie from its origin. */
const FAR = 1 << 19;

const isTooLarge = (error: unknown) => error instanceof SepglowError && (error.code === "limit" || error.code === "memory");

function isSimple(style: Style): boolean {
  // A mask's gradients could only span the part that is baked, and it has no hard stroke for pixel art.
  const beyond = ["fill", "glow-ramp", "stroke-ramp", "inner-glow-ramp", "pixel-art", "filter"];
  if (style.layerCount > 1 || beyond.some((name) => style.get(name).isSet)) return false;
  try {
    return !!withMemory((allocate) => readLayer(style, 0, allocate));
  } catch {
    return false; // It has something that only a style can draw, such as an extrusion.
  }
}

function fitStyle(style: Style, step: number): Fit {
  const { x, y, width, height } = style.pictureBounds(1, 1);
  let depth = 0;
  for (let layer = 0; layer < style.layerCount; layer++) {
    const sum = (...names: string[]) => names.map((name) => style.get(name, layer))
      .reduce((total, { isSet, numbers }) => total + (isSet ? Math.hypot(...numbers) + 2 : 0), 0);
    depth = Math.max(depth, sum("inner-glow", "inner-glow-spread", "inner-glow-offset"), sum("bevel"), sum("stroke", "stroke-gap", "stroke-softness"));
  }
  return { style, step, reach: step * Math.max(-x, -y, x + width - 1, y + height - 1), depth: step * depth, isSimple: isSimple(style) };
}

/** An easing curve may take a colour past its ends, and a tween from nothing gives NaN. */
function playable(style: Style, options: Options): Options {
  if (Object.getPrototypeOf(options ?? 0) !== Object.prototype) return options;
  return Object.fromEntries(Object.entries(options).map(([name, value]) => {
    const takesColor = style.get(name).numbers.length % 4 === 0;
    if ([value, ...Object.values(Object(value))].some(Number.isNaN)) return [name, void warnOnce(`a filter ignores NaN as its ${name}`)];
    return [name, takesColor && typeof value === "number" ? Math.min(Math.max(value, 0), 0xffffff) : value];
  }));
}

export class LiveLook {
  /** The garbage collector frees the last one, since a tween may outlive its filter. */
  style!: Style;
  #fits = new Map<string, Fit>();
  /** The library can compile for all shorter lengths only on behalf of a stack. */
  #isPrepared = false;

  constructor(look: Look, private readonly onChange?: () => void) {
    gpu(); // If the browser will not start it, say so now, and not in a frame.
    this.#take(new Style(look));
  }

  /** After a failure of either, nothing has changed. */
  replace(look: Look): void {
    this.#take(new Style(look));
    this.onChange?.();
  }

  set(options: Options, layer: number): void {
    this.#take(new Style(this.style).set(playable(this.style, options), layer));
    this.onChange?.();
  }

  fit(factor: number): Fit {
    return this.#fit(this.style, factor);
  }

  /** Compiles what this look needs with the options of `largest`, which has an object for each layer, and with any shorter lengths. */
  prepare(gl: Gl, largest: Options | readonly Options[], factor: number): void {
    const widest = new LiveLook(this.style);
    [largest].flat().forEach((options, layer) => widest.set(options, layer));
    for (const look of [this, widest]) sharedBy(gl).context.warmUp(look.fit(factor).style);
    widest.destroy();
    this.#isPrepared = true;
  }

  /** Bakes the look, has `enter` set up the output, and draws the sprite's corner at x, y. It never throws. */
  draw(gl: Gl, subject: Subject, { x = 0, y = 0, alpha = 1 }, enter: () => Target): void {
    const tint = [1, 1, 1, alpha];
    const styled = () => {
      const [{ context }, { mask, stack, step }] = [sharedBy(gl), this.#bake(gl, subject)];
      if (stack) context.drawStacks({ stack, transform: [step, 0, 0, step, x, y], tint }, enter());
      else context.draw({ mask, x, y, tint }, enter());
    };
    const plain = () => sharedBy(gl).context.draw({ sprite: subject.sprite, x, y, tint }, enter());
    for (const attempt of [styled, plain]) {
      try {
        return attempt();
      } catch (error) {
        warnOnce(`a filter leaves out its effects, because ${(error as Error).message}`);
      }
    }
  }

  destroy(): void {
    this.#forgetFits();
  }

  #bake(gl: Gl, { sprite, span, factor, isText }: Subject): { mask?: Mask; stack?: Stack; step: number } {
    const ours = sharedBy(gl);
    const { context, stack: into } = ours;
    for (let fit = this.fit(factor); ; fit = this.#fit(this.style, factor, 2 * fit.step)) {
      const { style, step } = fit;
      const inSteps = (length: number) => Math.min(Math.max(Math.round(length / step), -FAR), FAR);
      const untrimmed = { x: inSteps(span.x), y: inSteps(span.y), width: inSteps(span.width), height: inSteps(span.height) };
      const { isSet, numbers: [isInk] } = style.get("ramp-box");
      try {
        if (fit.isSimple && step === 1 && !this.#isPrepared) {
          return { mask: (ours.mask = context.bakeLayer(sprite, style, { into: ours.mask, keep: false })), step };
        }
        // Only a sprite's ink can be found. Else a drawing is better: for a sprite, the library would ask
        // the GL about each new texture, and engines take theirs from a pool.
        ours.stack = step === 1 && (isSet ? isInk : isText)
          ? using(new Style(style), (inked) => context.bakeStack(sprite, inked.set({ rampBox: "ink" }), { into }))
          : context.bakeStack({
            bounds: { x: 0, y: 0, width: Math.ceil(sprite.width / step), height: Math.ceil(sprite.height / step) },
            untrimmed,
            draw: (target) => context.draw({ sprite, transform: [1 / step, 0, 0, 1 / step, 0, 0] }, target),
          }, style, { into });
        return { stack: ours.stack, step };
      } catch (error) {
        if (!isTooLarge(error) || step >= COARSEST) throw error;
      }
    }
  }

  #fit(style: Style, factor: number, step = 1): Fit {
    const key = `${factor} ${step}`;
    if (this.#fits.has(key)) return this.#fits.get(key)!;
    if (this.#fits.size >= KEPT_FITS) this.#forgetFits();
    let scaled: Style | undefined;
    try {
      const fit = fitStyle((scaled = style.scaled(Math.min(factor || 0, COARSEST) / step)), step);
      this.#fits.set(key, fit);
      return fit;
    } catch (error) {
      scaled?.destroy();
      if (!isTooLarge(error) || step >= 4 * COARSEST) throw error;
      return this.#fit(style, factor, 2 * step);
    }
  }

  #forgetFits(): void {
    for (const { style } of this.#fits.values()) style.destroy();
    this.#fits.clear();
  }

  #take(style: Style): void {
    // The engine has already drawn the sprite in the screen's pixels, so a finer bake adds nothing.
    style.unset("scale");
    this.#forgetFits();
    this.#fit(style, 1); // This throws if its options contradict each other.
    this.style?.destroy();
    this.style = style;
  }
}
