import { invalid } from "../error.js";
import { type Look, Style, withStyle } from "../style.js";
import { type Allocate, check, heap } from "../wasm.js";
import { type Baked, Mask, Stack } from "./baked.js";
import { Device, type Life } from "./device.js";
import { type Item, readTarget, type StackItem, type Target, writeItems, writeStackItems, writeTarget } from "./items.js";
import { Paint, readLayer } from "./paint.js";
import { type Drawing, type Source, type Sprite, writeDrawings, writeSprites } from "./sources.js";
import type { Gl } from "./state.js";
import { LIMITS, RECIPE, STATS } from "./structs.js";
import { gpu, imports } from "./wasm.js";

export type Sources = Source | readonly Sprite[] | readonly Drawing[];
/** One result for one source, and an array for an array. */
export type Each<S, Result> = S extends readonly unknown[] ? Result[] : Result;

export interface BakeOptions<M> {
  /** Masks or stacks to bake again, in place of new ones. Use it for what changes in every frame. */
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

/** One call of the library that bakes. */
interface Bake {
  kind: "mask" | "stack";
  /** `results` is the address of an array. */
  run(style: Style, results: number, life: Life, allocate: Allocate): void;
  /** What the results are drawn with by default. */
  colors?(style: Style): Paint | Style;
}

const INVALID = 1;

function writeList(addresses: number[], allocate: Allocate): number {
  const array = allocate(4 * addresses.length);
  heap.ints.set(addresses, array / 4);
  return array;
}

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
  bake<S extends Sources>(sources: S, look: Look, { into }: BakeOptions<Each<S, Mask>> = {}): Each<S, Mask> {
    return this.#bake(sources, look, into, {
      kind: "mask",
      run: (style, ...rest) => this.#bakeSources(sources, "sepglow_bake_style", style, style.address, ...rest),
    });
  }

  /** Bakes the shapes of all a look's layers. Each item that draws them may then have its own colours. */
  bakeStack<S extends Sources>(sources: S, look: Look, { into }: BakeOptions<Each<S, Stack>> = {}): Each<S, Stack> {
    return this.#bake(sources, look, into, {
      kind: "stack",
      run: (style, ...rest) => this.#bakeSources(sources, "sepglow_stack_bake", style, style.address, ...rest),
      colors: (style) => new Style(style),
    });
  }

  /** Paints stacks into finished pictures, with no blur or distance pass. The look may differ as a stack item's may. */
  flatten<S extends Stack | readonly Stack[]>(stacks: S, look: Look, { into }: BakeOptions<Each<S, Mask>> = {}): Each<S, Mask> {
    return this.#bake(stacks, look, into, {
      kind: "mask",
      run: (style, masks, life, allocate) => {
        const list = ([stacks].flat() as Stack[]).map((stack) => stack.address("stack", this.device));
        const array = writeList(list, allocate);
        check((error) => gpu().sepglow_stack_flatten(life.address, style.address, array, masks, list.length, error), style.reword);
      },
    });
  }

  /** Bakes the shapes of one layer. Each item that draws them may then have its own paint and intensity. */
  bakeLayer<S extends Sources>(sources: S, look: Look, options: LayerOptions<Each<S, Mask>> = {}): Each<S, Mask> {
    const { into, layer = 0, keep = true } = options;
    return this.#bake(sources, look, into, {
      kind: "mask",
      run: (style, masks, life, allocate) => {
        const { recipe } = readLayer(style, layer, allocate);
        heap.ints[recipe / 4 + RECIPE.keepSprite] = Number(keep);
        this.#bakeSources(sources, "sepglow_bake", style, recipe, masks, life, allocate);
      },
      colors: (style) => new Paint(style, { layer }),
    });
  }

  /** As `bakeLayer()`, around many items at once: one outline for a line of text, say. Draw it at 0, 0. */
  bakeGroup(items: readonly Item[], look: Look, { into, layer = 0 }: LayerOptions<Mask> = {}): Mask {
    return this.#bake({}, look, into, {
      kind: "mask",
      run: (style, masks, life, allocate) => {
        const [{ recipe }, list] = [readLayer(style, layer, allocate), writeItems(items, this.device, life, allocate)];
        check((error) => gpu().sepglow_bake_group(life.address, recipe, list, items.length, heap.ints[masks / 4], error));
      },
      colors: (style) => new Paint(style, { layer }),
    });
  }

  /**
   * Compiles now all that stacks need, for this look and for those with other colours or shorter lengths. It serves
   * the sprites that have the same settings as `sprite`, or with none, drawings.
   */
  warmUp(largest: Look, sprite?: Sprite): void {
    withStyle(largest, (style) => this.device.run((life, allocate) => {
      const like = sprite ? writeSprites([sprite], life, allocate) : 0;
      check((error) => gpu().sepglow_style_warm_up(life.address, style.address, like, error), style.reword);
    }));
  }

  /** Draws in order into the bound framebuffer. Your scissor, stencil and depth tests apply. */
  draw(items: Item | readonly Item[], target: Target = {}): void {
    const list: readonly Item[] = Array.isArray(items) ? items : [items];
    this.device.run((life, allocate) => {
      const [to, what] = [writeTarget(target, this.device, allocate), writeItems(list, this.device, life, allocate)];
      check((error) => gpu().sepglow_draw(life.address, to, what, list.length, error));
    });
  }

  /** The same for stacks. A fade or a blend mode takes passes of its own, in another framebuffer. */
  drawStacks(items: StackItem | readonly StackItem[], target: Target = {}): void {
    const list: readonly StackItem[] = Array.isArray(items) ? items : [items];
    this.device.run((life, allocate) => {
      const [to, what] = [writeTarget(target, this.device, allocate), writeStackItems(list, this.device, allocate)];
      const reword = list[0]?.style?.reword;
      // Where state is not restored, preparing would leave another framebuffer bound.
      if (this.device.restoresState) check((error) => gpu().sepglow_stack_prepare(life.address, what, list.length, error), reword);
      check((error) => gpu().sepglow_stack_draw(life.address, to, what, list.length, error), reword);
    });
  }

  /** Runs those passes now, before your main pass. `drawStacks()` does it by itself, unless `restoreState` is false. */
  prepareStacks(items: readonly StackItem[]): void {
    this.device.run((life, allocate) => {
      const what = writeStackItems(items, this.device, allocate);
      check((error) => gpu().sepglow_stack_prepare(life.address, what, items.length, error), items[0]?.style?.reword);
    });
  }

  /** Gives back the GPU memory that only baking needs. Masks stay baked. */
  trim(): void {
    this.device.run((life) => gpu().sepglow_trim(life.address));
  }

  /** The most pixels on a side of a mask, effects included. It is 0 while the context is lost. */
  get maxSize(): number {
    return this.device.run((life, allocate) => {
      const out = allocate(LIMITS.bytes);
      gpu().sepglow_get_limits(life.address, out, LIMITS.bytes);
      return heap.ints[out / 4 + LIMITS.maxPaddedSize];
    }) ?? 0;
  }

  /** The masks and GPU memory held now, and totals since the context was made or last restored. */
  get stats(): { masks: number; bytes: number; programs: number; drawCalls: number } {
    return this.device.run((life, allocate) => {
      const out = allocate(STATS.bytes);
      gpu().sepglow_get_stats(life.address, out, STATS.bytes);
      const read = (field: number) => Number(new BigUint64Array(heap.bytes.buffer, out + 4 * field, 1)[0]);
      const bytes = read(STATS.pageBytes) + read(STATS.scratchBytes) + read(STATS.bufferBytes);
      return { masks: heap.ints[out / 4 + STATS.masks], bytes, programs: read(STATS.programs), drawCalls: read(STATS.drawCalls) };
    }) ?? { masks: 0, bytes: 0, programs: 0, drawCalls: 0 };
  }

  /** Frees its GL objects and all its masks and stacks. */
  destroy(): void {
    if (this.#bakingDrawings) throw invalid("a drawing cannot destroy the context that is baking it");
    this.device.destroy();
  }

  #bake<S, Result>(sources: S, look: Look, into: Result | undefined, { kind, run, colors }: Bake): Result {
    const list = [sources].flat() as Partial<Sprite>[];
    if (!list.every((source) => source && typeof source === "object")) throw invalid("what is baked must be a sprite or a drawing");
    const results = (into ? [into].flat() : list.map(() => new (kind === "mask" ? Mask : Stack)(kind, this.device))) as Baked<Paint | Style>[];
    if (results.length !== list.length) throw invalid(`there are ${list.length} things to bake into ${results.length} ${kind}s`);
    try {
      withStyle(look, (style) => this.device.run((life, allocate) => {
        run(style, writeList(results.map((result) => result.prepare(kind, this.device, life)), allocate), life, allocate);
        const shared = colors && { colors: colors(style), holders: 0 };
        results.forEach((result, i) => result.hold({ shared, texture: list[i].texture }));
      }));
    } catch (error) {
      if (!into) results.forEach((result) => result.destroy());
      throw error;
    }
    return (Array.isArray(sources) ? results : results[0]) as Result;
  }

  /** `how` is the address of the style or the recipe that the C call takes. */
  #bakeSources(
    sources: Sources, call: "sepglow_bake" | "sepglow_bake_style" | "sepglow_stack_bake",
    style: Style, how: number, results: number, life: Life, allocate: Allocate,
  ): void {
    const list = [sources].flat();
    if (!list.every((source): source is Drawing => "draw" in source)) {
      const sprites = writeSprites(list as Sprite[], life, allocate);
      return check((error) => gpu()[call](life.address, how, sprites, results, list.length, error), style.reword);
    }
    const drawings = writeDrawings(list, allocate);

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
      check((error) => gpu()[`${call}_drawings`](life.address, how, drawings, results, list.length, error), style.reword);
    } catch (error) {
      throw thrown.length ? thrown[0] : error;
    } finally {
      [imports.draw, this.#bakingDrawings] = outer;
    }
  }
}
