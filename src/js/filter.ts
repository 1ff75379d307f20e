// What the engines' filters share: a look that is baked and drawn anew in every frame.
import { Context } from "./context.js";
import { destroyed } from "./error.js";
import type { Gl } from "./gl-state.js";
import type { Sprite } from "./items.js";
import type { Options } from "./look.js";
import type { Mask } from "./mask.js";
import { type Look, RAMPS, Style } from "./style.js";

/** Filters run one after another, so all those of a renderer share a context and one mask's memory. */
const shared = new WeakMap<Gl, { context: Context; mask?: Mask }>();

export class LiveLook {
  #style?: Style;
  /** The same in the pixels of the last frame. */
  #scaled?: { resolution: number; style: Style };
  /** The most that the effects add on any side. */
  reach!: number;
  /** A gradient is laid over the sprite's rectangle, so that must be known exactly. */
  hasRamp!: boolean;

  constructor(look: Look) {
    this.#take(new Style(look));
  }

  /** After a failure nothing has changed. */
  replace(look: Look): void {
    this.#current();
    this.#take(new Style(look));
  }

  set(options: Options, layer: number): void {
    this.#take(new Style(this.#current()).set(options, layer));
  }

  /** Gives a mask of `sprite` with its effects. Draw it at once, since the next filter bakes into the same one. */
  bake(gl: Gl, sprite: Sprite & { width: number; height: number }, resolution: number): { context: Context; mask: Mask } {
    if (this.#scaled?.resolution !== resolution) {
      this.#scaled?.style.destroy();
      this.#scaled = undefined;
      // The engine has already drawn the sprite in the screen's pixels, so a finer bake adds nothing.
      this.#scaled = { resolution, style: this.#current().scaled(resolution).set({ scale: 1 }) };
    }
    const { style } = this.#scaled;
    if (!shared.has(gl)) shared.set(gl, { context: new Context(gl) });
    const ours = shared.get(gl)!;
    const { context, mask: into } = ours;
    if (style.layerCount === 1) {
      // One layer can be drawn straight from the engine's texture, which saves flattening it first.
      ours.mask = context.bakeLayer(sprite, style, { into, keep: false });
    } else {
      // For a sprite, the library would ask the GL about each new texture, and engines take theirs from a pool.
      const bounds = { x: 0, y: 0, width: sprite.width, height: sprite.height };
      ours.mask = context.bake({ bounds, draw: (inner) => context.draw({ sprite }, inner) }, style, { into });
    }
    return { context, mask: ours.mask };
  }

  destroy(): void {
    this.#style?.destroy();
    this.#scaled?.style.destroy();
    this.#style = this.#scaled = undefined;
  }

  #current(): Style {
    if (!this.#style) throw destroyed("filter");
    return this.#style;
  }

  #take(style: Style): void {
    const { x, y, width, height } = style.bounds(1, 1);
    this.destroy();
    this.#style = style;
    this.reach = Math.max(-x, -y, x + width - 1, y + height - 1);
    const layers = Array.from({ length: style.layerCount }, (_, layer) => layer);
    this.hasRamp = layers.some((layer) => RAMPS.some((name) => style.get(name, layer).isSet));
  }
}
