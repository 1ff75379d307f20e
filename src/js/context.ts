import { Device, type Life } from "./device.js";
import { invalid } from "./error.js";
import type { Gl } from "./gl-state.js";
import { type Filter, FILTERS, type Item, readTarget, type Sprite, type Target, writeItems, writeSprites, writeTarget } from "./items.js";
import { Mask } from "./mask.js";
import { Paint } from "./paint.js";
import { choice, DRAWING, LIMITS, RECIPE, type Rect, rectFields, STATS } from "./structs.js";
import { type Look, type Style, withStyle } from "./style.js";
import { type Allocate, c, check, heap, imports } from "./wasm.js";

/** Something that you draw yourself: a skeleton's mesh, a dissolving sprite, a line of text. */
export interface Drawing {
  /** What it covers, in whole units of any space that you like, y down. Leave no room for effects. */
  bounds: Rect;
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
export type Sources = Source | readonly Sprite[] | readonly Drawing[];
/** One mask for one source, and an array for an array. */
export type MasksFor<S> = S extends readonly unknown[] ? Mask[] : Mask;

export interface BakeOptions<M> {
  /** Masks to bake again, in place of new ones. Use it for what changes in every frame. */
  into?: M;
}

export interface LayerOptions<M> extends BakeOptions<M> {
  /** Which layer of the look; default 0. */
  layer?: number;
  /**
   * By default the mask keeps a copy of the sprite, which draws faster. With false, baking is faster
   * and drawing reads your texture. A drawing or a group is always kept.
   */
  keep?: boolean;
}

export interface ContextOptions {
  /**
   * By default each call puts back all the GL state that it changed. With false it does not, so reset
   * your renderer's state after each call. The WebGL context's methods are then not wrapped.
   */
  restoreState?: boolean;
}

/** What the C calls of a bake have in common. `masks` is the address of an array. */
type Bake = (style: Style, masks: number, life: Life, allocate: Allocate) => void;

const INVALID = 1;

/** Bakes and draws in a WebGL 1 or 2 context of yours. While that is lost, both do nothing. */
export class Context {
  /** @internal */
  readonly device: Device;
  #bakingDrawings = false;

  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext, { restoreState = true }: ContextOptions = {}) {
    if (typeof (gl as Gl | null)?.isContextLost !== "function") throw invalid(`a Context needs a WebGL context, not ${gl}`);
    this.device = new Device(gl, restoreState);
    this.device.run(() => {});
  }

  /**
   * Bakes a whole look, of any number of layers, into finished pictures. Your texture is not read
   * again. One call for many sprites is far cheaper than a call for each.
   */
  bake<S extends Sources>(sources: S, look: Look, { into }: BakeOptions<MasksFor<S>> = {}): MasksFor<S> {
    return this.#bake(sources, look, into, (style, masks, life, allocate) =>
      this.#bakeSources(sources, ["sepglow_bake_style", "sepglow_bake_style_drawings"], style.address, masks, life, allocate));
  }

  /** Bakes the shapes of one layer. Each item that draws them may then have its own paint and intensity. */
  bakeLayer<S extends Sources>(sources: S, look: Look, options: LayerOptions<MasksFor<S>> = {}): MasksFor<S> {
    const { into, layer = 0, keep = true } = options;
    return this.#bake(sources, look, into, (style, masks, life, allocate) => {
      const { recipe } = style.readLayer(layer, allocate);
      heap.ints[recipe / 4 + RECIPE.keepSprite] = Number(keep);
      this.#bakeSources(sources, ["sepglow_bake", "sepglow_bake_drawings"], recipe, masks, life, allocate);
    }, layer);
  }

  /** As `bakeLayer()`, around many items at once: one outline for a line of text, say. Draw it at 0, 0. */
  bakeGroup(items: readonly Item[], look: Look, { into, layer = 0 }: LayerOptions<Mask> = {}): Mask {
    return this.#bake({}, look, into, (style, masks, life, allocate) => {
      const [{ recipe }, list] = [style.readLayer(layer, allocate), writeItems(items, this.device, life, allocate)];
      check((error) => c().sepglow_bake_group(life.address, recipe, list, items.length, heap.ints[masks / 4], error));
    }, layer);
  }

  /** Draws in order into the bound framebuffer. Your scissor, stencil and depth tests apply. */
  draw(items: Item | readonly Item[], target: Target = {}): void {
    const list: readonly Item[] = Array.isArray(items) ? items : [items];
    this.device.run((life, allocate) => {
      const [to, what] = [writeTarget(target, this.device, allocate), writeItems(list, this.device, life, allocate)];
      check((error) => c().sepglow_draw(life.address, to, what, list.length, error));
    });
  }

  /** Gives back the GPU memory that only baking needs. Masks stay baked. */
  trim(): void {
    this.device.run((life) => c().sepglow_trim(life.address));
  }

  /** The most pixels on a side of a mask, effects included. It is 0 while the context is lost. */
  get maxSize(): number {
    return this.device.run((life, allocate) => {
      const out = allocate(LIMITS.bytes);
      c().sepglow_get_limits(life.address, out, LIMITS.bytes);
      return heap.ints[out / 4 + LIMITS.maxPaddedSize];
    }) ?? 0;
  }

  /** The masks and GPU memory held now, and totals since the context was made or last restored. */
  get stats(): { masks: number; bytes: number; programs: number; drawCalls: number } {
    return this.device.run((life, allocate) => {
      const out = allocate(STATS.bytes);
      c().sepglow_get_stats(life.address, out, STATS.bytes);
      const read = (field: number) => Number(new BigUint64Array(heap.bytes.buffer, out + 4 * field, 1)[0]);
      const bytes = read(STATS.pageBytes) + read(STATS.scratchBytes) + read(STATS.bufferBytes);
      return { masks: heap.ints[out / 4 + STATS.masks], bytes, programs: read(STATS.programs), drawCalls: read(STATS.drawCalls) };
    }) ?? { masks: 0, bytes: 0, programs: 0, drawCalls: 0 };
  }

  /** Frees its GL objects and all its masks. */
  destroy(): void {
    if (this.#bakingDrawings) throw invalid("a drawing cannot destroy the context that is baking it");
    this.device.destroy();
  }

  /** With a `layer`, the masks take its paint. */
  #bake<S>(sources: S, look: Look, into: MasksFor<S> | undefined, bake: Bake, layer?: number): MasksFor<S> {
    const list = [sources].flat() as Partial<Sprite>[];
    if (!list.every((source) => source && typeof source === "object")) throw invalid("what is baked must be a sprite or a drawing");
    const masks = into ? [into].flat() as Mask[] : list.map(() => new Mask(this.device));
    if (masks.length !== list.length) throw invalid(`there are ${list.length} things to bake into ${masks.length} masks`);
    try {
      withStyle(look, (style) => this.device.run((life, allocate) => {
        const addresses = masks.map((mask) => mask.prepare(this.device, life, allocate));
        const array = allocate(4 * masks.length);
        heap.ints.set(addresses, array / 4);
        bake(style, array, life, allocate);
        const shared = layer === undefined ? undefined : { paint: new Paint(style, { layer }), holders: 0 };
        masks.forEach((mask, i) => mask.hold({ shared, texture: list[i].texture }));
      }));
    } catch (error) {
      if (!into) masks.forEach((mask) => mask.destroy());
      throw error;
    }
    return (Array.isArray(sources) ? masks : masks[0]) as MasksFor<S>;
  }

  /** `how` is the style or recipe that the two C calls take. */
  #bakeSources(
    sources: Sources,
    calls: ["sepglow_bake" | "sepglow_bake_style", "sepglow_bake_drawings" | "sepglow_bake_style_drawings"],
    how: number, masks: number, life: Life, allocate: Allocate,
  ): void {
    const list = [sources].flat();
    if (!list.every((source): source is Drawing => "draw" in source)) {
      const sprites = writeSprites(list as Sprite[], life, allocate);
      return check((error) => c()[calls[0]](life.address, how, sprites, masks, list.length, error));
    }
    const drawings = allocate(list.length * DRAWING.bytes);
    list.forEach(({ bounds, filter, linearLight }, index) => heap.ints.set([
      DRAWING.bytes, ...rectFields("drawing.bounds", bounds), choice("drawing.filter", filter, FILTERS),
      Number(!!linearLight), c().js_drawing_callback(), index,
    ], (drawings + index * DRAWING.bytes) / 4));

    // An exception must not unwind through C, which has state to put back.
    const thrown: unknown[] = [];
    const outer = [imports.draw, this.#bakingDrawings] as const;
    this.#bakingDrawings = true;
    imports.draw = (index, target) => {
      try {
        list[index].draw(readTarget(target));
      } catch (error) {
        thrown.push(error);
      }
      return thrown.length ? INVALID : 0;
    };
    try {
      check((error) => c()[calls[1]](life.address, how, drawings, masks, list.length, error));
    } catch (error) {
      throw thrown.length ? thrown[0] : error;
    } finally {
      [imports.draw, this.#bakingDrawings] = outer;
    }
  }
}
