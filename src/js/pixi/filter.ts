// The filter for PixiJS 8.
import {
  AlphaFilter, Container, type FilterInstruction, type FilterOptions, FilterSystem, type Renderer, type RenderSurface, RenderTexture,
  Sprite, Texture, VERSION, type WebGLRenderer,
} from "pixi.js";
import { SepglowError, warnOnce } from "../error.js";
import { LiveLook, type Subject } from "../filter/live-look.js";
import { addProperties, layerOf, type Properties } from "../filter/properties.js";
import { grown, intersection } from "../filter/rect.js";
import type { Options } from "../look.js";
import { withValues, wrap } from "../patch.js";
import type { Rect } from "../structs.js";
import type { Look } from "../style.js";
import { enterOutput, inputCorner, spareLike, unfade } from "./passes.js";
import { type Visit, visitOf } from "./visit.js";

export interface StyleFilterOptions extends Pick<FilterOptions, "resolution" | "antialias" | "blendMode" | "clipToViewport"> {
  /** Lengths are in the container's own units, and so grow with its scale and that of its parents. */
  scaleWithObject?: boolean;
}

/** One for each level of filters that PixiJS has begun. It is undefined where none of them is ours. */
const visits: (Visit | undefined)[] = [];
const largestTextures = new WeakMap<object, number>();
/** An edge this near to a pixel's counts as on it. */
const SLACK = 1e-3;
const OLDEST = "8.6.6";
const NEEDS_WEBGL = 'a StyleFilter needs WebGL, and draws its object plain: start PixiJS with preference: "webgl", or use styleTexture()';

function aroundPush({ renderer }: FilterSystem, push: () => void, instruction: FilterInstruction): void {
  const ours = instruction.filterEffect.filters!.filter((filter): filter is StyleFilter => filter.enabled && filter instanceof StyleFilter);
  const visit = ours.length && renderer.name === "webgl" ? visitOf(instruction, renderer) : undefined;
  visits.push(visit);
  if (ours.length && !visit) warnOnce(NEEDS_WEBGL);
  const settingsOf = (filter: StyleFilter) => (visit ? filter.roomFor(visit, renderer as WebGLRenderer) : { enabled: false });
  ours.reduce((inner, filter) => () => withValues(filter, settingsOf(filter), inner), push)();
}

function aroundPop(_: FilterSystem, pop: () => void): void {
  try {
    pop();
  } finally {
    visits.pop();
  }
}

export interface StyleFilter extends Properties {}

/**
 * Gives the look to whatever a container draws, anew in every frame, or to a text in whose style it stands.
 * Each option of the top layer is a property. It needs the WebGL renderer.
 */
export class StyleFilter extends AlphaFilter {
  /** Lengths are in the container's own units. By default they are in the renderer's, whatever the container's scale. */
  scaleWithObject: boolean;
  #look: LiveLook;
  #clip: boolean;

  static {
    addProperties(this.prototype, (filter) => filter.#look);
  }

  constructor(look: Look, { scaleWithObject = false, clipToViewport = true, ...options }: StyleFilterOptions = {}) {
    if (VERSION.localeCompare(OLDEST, "en", { numeric: true }) < 0) {
      throw new SepglowError("gl", `a StyleFilter needs PixiJS ${OLDEST} or later, and this is ${VERSION}: use styleTexture()`);
    }
    // PixiJS would cut a text's texture to the viewport too, so only roomFor() asks for that.
    super({ alpha: 1, resolution: "inherit", antialias: "inherit", ...options, clipToViewport: false });
    const pad = () => (this.padding = this.#look.fit(1).reach);
    [this.#look, this.#clip, this.scaleWithObject] = [new LiveLook(look, pad), clipToViewport, scaleWithObject];
    pad();
    wrap(FilterSystem.prototype, "push", aroundPush);
    wrap(FilterSystem.prototype, "pop", aroundPop);
  }

  /** Changes some options of one layer. It is cheap enough for every frame. */
  set(options: Options, layer = 0): this {
    this.#look.set(options, layer);
    return this;
  }

  setLook(look: Look): this {
    this.#look.replace(look);
    return this;
  }

  /** The options of any layer, as properties. */
  layer(index: number): Properties {
    return layerOf(this.#look, index);
  }

  /**
   * Compiles now what the filter needs, so that no tween delays a frame. `largest` has the longest lengths that it will
   * reach, with an object for each layer. With `scaleWithObject`, give the container's largest scale too.
   */
  prepare(renderer: Renderer, largest: Options | readonly Options[] = {}, scale = 1): this {
    if (renderer.name !== "webgl") return this;
    const { gl, resolution } = renderer as WebGLRenderer;
    this.#look.prepare(gl, largest, scale * this.#resolutionIn(resolution));
    // PixiJS compiles its own part when it first draws.
    const children = [1, 0.5].map((alpha) => new Sprite({ texture: Texture.WHITE, alpha, filters: [this] }));
    const [container, target] = [new Container({ children }), RenderTexture.create({ width: 1, height: 1, resolution })];
    renderer.render({ container, target });
    container.destroy({ children: true });
    target.destroy(true);
    return this;
  }

  /** @internal The settings with which PixiJS makes an input that holds all that shows, and fits a texture. */
  roomFor({ area, overhang, scale }: Visit, { gl, renderTarget }: WebGLRenderer): { padding: number; clipToViewport: boolean } {
    const { rootViewPort, rootRenderTarget } = renderTarget;
    const [width, height] = [rootViewPort.width, rootViewPort.height].map((side) => side / rootRenderTarget.resolution);
    const resolution = this.#resolutionIn(rootRenderTarget.resolution);
    const { reach, depth } = this.#look.fit(resolution * (this.scaleWithObject ? scale : 1));
    // What is cut at the screen's edge must run on far enough that the cut's own effects stay off the screen.
    const isCut = !area || area.minX < 0 || area.minY < 0 || area.maxX > width || area.maxY > height;
    const padding = Math.ceil(Math.max(reach, isCut ? depth : 0) / resolution + overhang);

    if (!largestTextures.get(gl)) largestTextures.set(gl, gl.getParameter(gl.MAX_TEXTURE_SIZE));
    const [room, longest] = [largestTextures.get(gl)! / resolution - 2, area ? Math.max(area.width, area.height) : Infinity];
    const clipToViewport = this.#clip || longest + 2 * padding > room;
    const spare = room - (clipToViewport ? Math.min(longest, Math.max(width, height)) : longest);
    return { padding: Math.max(Math.min(padding, Math.floor(spare / 2)), 0), clipToViewport };
  }

  override apply(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean): void {
    if (system.renderer.name !== "webgl") {
      warnOnce(NEEDS_WEBGL);
      return system.applyFilter(this, input, output, clear);
    }
    const renderer = system.renderer as WebGLRenderer;
    // A text's own filters run outside any visit.
    const visit = visits.at(-1)?.filters.includes(this) ? visits.at(-1) : undefined;
    // An outline goes round what is over half opaque. So a faded container gets its look at full alpha, and then fades with it.
    const fade = visit?.fade ?? 1;
    const opaque = fade < 1 ? spareLike(system, input, "opaque") : input;
    if (opaque !== input) unfade(system, input, opaque, true, fade);
    // sepglow can only blend normally. For another mode, PixiJS draws the result.
    const result = this.blendMode === "normal" ? undefined : spareLike(system, input, "result");

    const [{ source }, { resolution }] = [opaque, input.source];
    const { part, span } = this.#place(system, input, visit);
    const texture = { texture: renderer.texture.getGlSource(source).texture, textureWidth: source.pixelWidth, textureHeight: source.pixelHeight };
    const subject: Subject = {
      sprite: { ...texture, ...part, premultiplied: true },
      span: { ...span, x: span.x - part.x, y: span.y - part.y },
      factor: resolution * (visit && this.scaleWithObject ? visit.scale : 1),
      isText: !visit,
    };
    this.#look.draw(renderer.gl, subject, { ...part, alpha: result ? fade : fade * this.alpha }, () =>
      ({ matrix: enterOutput(system, result ?? output, result ? true : clear, resolution) }));
    if (result) system.applyFilter(this, result, output, clear);
  }

  /** A container that still has it is then drawn plain. */
  override destroy(): void {
    this.enabled = false;
    this.#look.destroy();
    super.destroy();
  }

  #resolutionIn(inherited: number): number {
    return this.resolution === "inherit" ? inherited : this.resolution;
  }

  /** In the input's pixels: the part that may hold anything, and the container's own rectangle. */
  #place(system: FilterSystem, { frame, source: { resolution } }: Texture, visit?: Visit): { part: Rect; span: Rect } {
    const all = { x: 0, y: 0, width: Math.round(frame.width * resolution), height: Math.round(frame.height * resolution) };
    if (!visit?.area) return { part: all, span: grown(all, -Math.floor(this.padding * resolution)) };
    const { area, overhang, filters } = visit;
    const corner = inputCorner(system);
    const [x, y] = [area.minX - corner.x, area.minY - corner.y].map((edge) => Math.floor(edge * resolution + SLACK));
    const [right, bottom] = [area.maxX - corner.x, area.maxY - corner.y].map((edge) => Math.ceil(edge * resolution - SLACK));
    const span = { x, y, width: right - x, height: bottom - y };
    // An earlier filter may have drawn anywhere.
    const isFirst = filters.find(({ enabled }) => enabled) === this;
    return { part: isFirst ? intersection(grown(span, Math.ceil(overhang * resolution)), all) : all, span };
  }
}
