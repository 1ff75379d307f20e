// The filter for Phaser 4.
import * as Phaser from "phaser";
import { invalid, SepglowError, warnOnce } from "../error.js";
import { LiveLook } from "../filter/live-look.js";
import { addProperties, layerOf, type Properties } from "../filter/properties.js";
import type { Options } from "../look.js";
import { withValues } from "../patch.js";
import type { Look } from "../style.js";
import { type Focus, withFocus } from "./focus.js";
import { IS_OLD } from "./styled.js";

type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;
type WebGLRenderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;
type FilterList = Phaser.GameObjects.Components.FilterList;

const NODE = "FilterSepglow";
/** Phaser 3 has no such class, and a bundler would refuse a plain reference to it. */
const Controller: typeof Phaser.Filters.Controller = Reflect.get(Phaser, "Filters")?.Controller ?? Object;

export interface StyleFilter extends Properties {}

/** Gives the look to whatever a game object or a camera draws, anew in every frame. Each option of the top layer is a property. */
export class StyleFilter extends Controller {
  /** @internal */
  readonly look: LiveLook;
  /** @internal A game object sets this for its internal filters, as it is drawn. */
  focus: Focus = { factor: 1 };
  /** Phaser draws the result, so that its blend modes and alpha apply. */
  override readonly allowBaseDraw = false;

  static {
    addProperties(this.prototype, (filter) => filter.look);
  }

  /** @internal With no camera it draws nothing. */
  constructor(camera: Camera | undefined, look: Look) {
    super(camera!, NODE);
    this.look = new LiveLook(look);
    this.setPaddingOverride(null);
  }

  /** Changes some options of one layer. It is cheap enough for every frame. */
  set(options: Options, layer = 0): this {
    this.look.set(options, layer);
    return this;
  }

  setLook(look: Look): this {
    this.look.replace(look);
    return this;
  }

  /** The options of any layer, as properties. */
  layer(index: number): Properties {
    return layerOf(this.look, index);
  }

  /**
   * Compiles now what the filter needs, so that no tween delays a frame. `largest` has the longest lengths that it will
   * reach, with an object for each layer. `zoom` is the most that the object will be enlarged, by its scale and the camera.
   */
  prepare(largest: Options | readonly Options[] = {}, zoom = 1): this {
    if (!this.camera) return this;
    const { scene } = this.camera;
    const { gl } = scene.renderer as WebGLRenderer;
    this.look.prepare(gl, largest, Math.ceil(zoom));
    // Phaser compiles its own part when it first draws.
    const [target, sample] = [scene.textures.addDynamicTexture(NODE, 2, 2)!, new Phaser.GameObjects.Image(scene, 0, 0, "__WHITE")];
    addStyleFilter(sample, this.look.style).look.prepare(gl, {}, 1);
    target.draw(sample).render();
    sample.destroy();
    scene.textures.remove(NODE);
    return this;
  }

  override getPadding(): Phaser.Geom.Rectangle {
    if (this.paddingOverride || !this.camera) return super.getPadding();
    const { width, height, scene } = this.camera;
    const spare = (scene.renderer as WebGLRenderer).getMaxTextureSize() - Math.max(width, height);
    const reach = Math.min(this.look.fit(this.focus.factor).reach, Math.floor(spare / 2));
    // It is the same all round, since Phaser stretches an external filter's result if it is not.
    return this.currentPadding.setTo(-reach, -reach, 2 * reach, 2 * reach);
  }

  override destroy(): void {
    this.look.destroy();
    super.destroy();
  }
}

/** What gradients span in a filter's input. The padding that earlier filters have added must not stretch them. */
function spanOf(filter: StyleFilter, input: DrawingContext) {
  const { camera, focus } = filter;
  const internal = camera.filters.internal.getActive();
  if (!internal.includes(filter)) return { x: 0, y: 0, width: input.width, height: input.height };
  return internal.slice(0, internal.indexOf(filter)).reduce(
    (span, { currentPadding }) => ({ ...span, x: span.x - currentPadding.x, y: span.y - currentPadding.y }),
    focus.span ?? { x: 0, y: 0, width: camera.width, height: camera.height });
}

function addNode(renderer: WebGLRenderer): void {
  const renderNodes = renderer.renderNodes!;
  const node = new Phaser.Renderer.WebGL.RenderNodes.BaseFilter(NODE, renderNodes);
  node.run = (filter: StyleFilter, input, _output, padding = filter.getPadding()) => {
    const { width, height } = input;
    renderNodes.startStandAloneRender();
    const sprite = {
      texture: input.texture!.webGLTexture!, textureWidth: width, textureHeight: height, x: 0, y: 0, width, height,
      premultiplied: true, bottomUp: true,
    };
    const output = renderer.drawingContextPool.get(width + padding.width, height + padding.height);
    output.use();
    node.onRunBegin(output);
    filter.look.draw(renderer.gl, { sprite, span: spanOf(filter, input), factor: filter.focus.factor }, { x: -padding.x, y: -padding.y }, () =>
      ({ width: output.width, height: output.height }));
    input.release();
    node.onRunEnd(output);
    return output;
  };
  renderNodes.addNode(NODE, node);
}

type Fading = GameObject & Partial<Phaser.GameObjects.Components.Alpha>;

/** An outline goes round what is over half opaque. So an object is drawn at full alpha, and its filters' camera fades the finished look. */
function withFadeLast(object: Fading, draw: () => void): void {
  const { alpha = 1, filterCamera } = object;
  // A container fades a child by its corners, if the child has those.
  const corners = [object.alphaTopLeft, object.alphaTopRight, object.alphaBottomLeft, object.alphaBottomRight].map((corner) => corner ?? alpha);
  const fade = Math.max(...corners);
  if (fade === 1 || fade === 0) return draw();
  object.setAlpha!(1).setAlpha!(...corners.map((corner) => corner / fade));
  try {
    withValues(filterCamera, { alpha: filterCamera.alpha * fade }, draw);
  } finally {
    object.setAlpha!(alpha).setAlpha!(...corners);
  }
}

const oursIn = (list: FilterList) => list.getActive().filter((filter) => filter instanceof StyleFilter);

/** The step of drawing a game object that comes before its filters. */
const beforeFilters: Phaser.Types.GameObjects.RenderWebGLStep = (renderer, object, context, matrix, step = 0, ...rest) => {
  const draw = () => object.renderWebGLStep(renderer, object, context, matrix, step + 1, ...rest);
  const { internal, external } = object.filters!;
  const ours = oursIn(internal);
  if (!object.renderFilters || !(ours.length || oursIn(external).length)) return draw();
  const margin = ours.map(({ look }) => look.fit(1)).reduce((sum, { reach, depth }) => sum + Math.max(reach, depth), 0);
  const needs = { margin, limit: renderer.getMaxTextureSize(), mayRefine: ours.length === internal.getActive().length };
  withFocus(object, context.camera!, matrix, needs, (focus) => {
    for (const filter of ours) filter.focus = focus;
    withFadeLast(object, draw);
  });
};

const withStep = new WeakSet<GameObject>();

/**
 * Gives a game object or a camera a filter with the look. It joins the internal filters, where it scales
 * and turns with the object. With `external` it joins the external ones, and works in the screen's pixels.
 */
export function addStyleFilter(to: GameObject | Camera, look: Look, { external = false } = {}): StyleFilter {
  if (IS_OLD) throw new SepglowError("gl", `a StyleFilter needs Phaser 4, and this is ${Phaser.VERSION}: use styleTexture() or styleText()`);
  if (!to?.scene) throw invalid("a filter goes on a game object or a camera that has not been destroyed");
  const renderer = to.scene.renderer as WebGLRenderer | null;
  if (!renderer?.gl) {
    warnOnce("a StyleFilter needs WebGL, and draws its object plain: start Phaser with type: Phaser.WEBGL, or use styleTexture()");
    return new StyleFilter(undefined, look);
  }
  if ("enableFilters" in to) to.enableFilters();
  const list = to.filters![external ? "external" : "internal"];
  const filter = new StyleFilter(list.camera, look);
  if (!renderer.renderNodes!.hasNode(NODE)) addNode(renderer);
  list.add(filter);
  if ("enableFilters" in to && !withStep.has(to)) withStep.add(to.addRenderStep(beforeFilters, 0));
  return filter;
}
