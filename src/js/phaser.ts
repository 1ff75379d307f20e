// sepglow for Phaser 4.
import * as Phaser from "phaser";
import { invalid, SepglowError } from "./error.js";
import { LiveLook } from "./filter.js";
import type { Options } from "./look.js";
import { type Image, renderSheet } from "./picture.js";
import type { Look } from "./style.js";

type Frame = Phaser.Textures.Frame;
type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;
type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;
type FilterList = Phaser.GameObjects.Components.FilterList;

/** The frame that covers a whole image. */
const BASE = "__BASE";
const NODE = "FilterSepglow";

function imageOf({ image, width, height, isRenderTexture, isGLTexture, texture }: Phaser.Textures.TextureSource): Image {
  if (image instanceof Uint8Array) return new ImageData(Uint8ClampedArray.from(image), width, height);
  if (image && !isRenderTexture && !isGLTexture) return image as Image;
  throw invalid(`the texture "${texture.key}" has no image to read, as with a dynamic or compressed one: use addStyleFilter()`);
}

function copyFrameData(from: Frame, to: Frame): void {
  const { customPivot, pivotX, pivotY, customData } = from;
  Object.assign(to, { customPivot, pivotX, pivotY, customData });
}

/**
 * Adds a texture called `newKey`, with the look and with the frames of the texture `key`. A game
 * object shows each frame in the same place as before, whatever its origin.
 */
export function styleTexture(scene: { textures: Phaser.Textures.TextureManager }, key: string, newKey: string, look: Look): Phaser.Textures.Texture {
  const { textures } = scene;
  if (!textures.exists(key)) throw invalid(`there is no texture "${key}": has it loaded?`);
  if (textures.exists(newKey)) throw invalid(`there is already a texture "${newKey}": remove it first, or choose another key`);
  const given = textures.get(key);
  const all = Object.values(given.frames) as Frame[];
  const frames = all.length > 1 ? all.filter(({ name }) => name !== BASE) : all;

  const parts = given.source.map((source) => {
    const own = frames.filter((frame) => frame.source === source);
    const cuts = own.map(({ cutX, cutY, cutWidth, cutHeight, rotated }) =>
      ({ x: cutX, y: cutY, width: cutWidth, height: cutHeight, rotation: rotated ? "cw" as const : "none" as const }));
    const nearest = source.scaleMode === Phaser.Textures.FilterMode.NEAREST;
    return { source, own, sheet: renderSheet(imageOf(source), cuts, look, { nearest, resolution: source.resolution }) };
  });

  const canvases = parts.flatMap(({ sheet }) => sheet.pages.map(({ canvas }) => canvas));
  const made = textures.create(newKey, canvases as HTMLCanvasElement[])!;
  if (all.length > 1) made.add(BASE, 0, 0, 0, canvases[0].width, canvases[0].height);
  let firstPage = 0;
  for (const { source, own, sheet } of parts) {
    for (const page of made.source.slice(firstPage, firstPage + sheet.pages.length)) {
      page.resolution = source.resolution * sheet.scale;
      if (source.scaleMode === Phaser.Textures.FilterMode.NEAREST) page.setFilter(source.scaleMode);
    }
    own.forEach((frame, i) => {
      const { page, x, y, width, height, left, top } = sheet.frames[i];
      // The size stays the same, so that origins and bodies mean what they did. The trim reaches outside it.
      const [trimX, trimY] = [frame.x + left / source.resolution, frame.y + top / source.resolution];
      copyFrameData(frame, made.add(frame.name, firstPage + page, x, y, width, height)!
        .setTrim(frame.realWidth, frame.realHeight, trimX, trimY, width, height));
    });
    firstPage += sheet.pages.length;
  }
  made.firstFrame = given.firstFrame;
  textures.emit(Phaser.Textures.Events.ADD, newKey, made);
  textures.emit(Phaser.Textures.Events.ADD_KEY + newKey, made);
  return made;
}

class StyleNode extends Phaser.Renderer.WebGL.RenderNodes.BaseFilter {
  override run(filter: StyleFilter, input: DrawingContext, _output?: DrawingContext, padding = filter.getPadding()): DrawingContext {
    const { renderer } = this.manager;
    this.manager.startStandAloneRender();
    const sprite = {
      texture: input.texture!.webGLTexture!, textureWidth: input.width, textureHeight: input.height,
      width: input.width, height: input.height, premultiplied: true, bottomUp: true,
    };
    const { context, mask } = filter.look.bake(renderer.gl, sprite, 1);
    const output = renderer.drawingContextPool.get(input.width + padding.width, input.height + padding.height);
    output.use();
    this.onRunBegin(output);
    context.draw({ mask, x: -padding.x, y: -padding.y }, { width: output.width, height: output.height, mode: "replace" });
    input.release();
    this.onRunEnd(output);
    return output;
  }
}

/** Gives the look to whatever a game object or a camera draws, anew in every frame. */
class StyleFilter extends Phaser.Filters.Controller {
  /** @internal */
  readonly look: LiveLook;
  /** Phaser draws the result, so that its blend modes and alpha apply. */
  override readonly allowBaseDraw = false;

  constructor(camera: Camera, look: Look) {
    super(camera, NODE);
    const { renderNodes } = camera.scene.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
    if (!renderNodes) throw needsWebGl();
    this.look = new LiveLook(look);
    this.setPaddingOverride(null);
    if (!renderNodes.hasNode(NODE)) renderNodes.addNode(NODE, new StyleNode(NODE, renderNodes));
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

  override getPadding(): Phaser.Geom.Rectangle {
    // It is the same all round, since Phaser stretches an external filter's result if it is not.
    const { reach } = this.look;
    return this.paddingOverride ?? this.currentPadding.setTo(-reach, -reach, 2 * reach, 2 * reach);
  }

  override destroy(): void {
    this.look.destroy();
    super.destroy();
  }
}

export type { StyleFilter };

const needsWebGl = () => new SepglowError("gl", "a StyleFilter needs WebGL: start Phaser with type: Phaser.WEBGL, or use styleTexture()");

type Fading = GameObject & Partial<Phaser.GameObjects.Components.Alpha>;

/**
 * An outline goes round what is over half opaque. So this step of drawing a game object draws it at
 * full alpha, and has its filters' camera fade the finished look.
 */
const fadeAfterFilters: Phaser.Types.GameObjects.RenderWebGLStep = (renderer, object: Fading, context, matrix, step = 0, ...rest) => {
  const draw = () => object.renderWebGLStep(renderer, object, context, matrix, step + 1, ...rest);
  const { alpha = 1, filterCamera, filters, renderFilters } = object;
  // A container fades a child by its corners, if the child has those.
  const corners = [object.alphaTopLeft, object.alphaTopRight, object.alphaBottomLeft, object.alphaBottomRight].map((corner) => corner ?? alpha);
  const fade = Math.max(...corners);
  const isStyled = ({ list }: FilterList) => list.some((filter) => filter.active && filter instanceof StyleFilter);
  if (fade === 1 || fade === 0 || !renderFilters || ![filters!.internal, filters!.external].some(isStyled)) return draw();

  const cameraAlpha = filterCamera.alpha;
  object.setAlpha!(1).setAlpha!(...corners.map((corner) => corner / fade));
  filterCamera.alpha *= fade;
  try {
    draw();
  } finally {
    filterCamera.alpha = cameraAlpha;
    object.setAlpha!(alpha).setAlpha!(...corners);
  }
};

const withFadeStep = new WeakSet<GameObject>();

/**
 * Gives a game object or a camera a filter with the look. It joins the internal filters, where it scales
 * and turns with the object. With `external` it joins the external ones, and works in the screen's pixels.
 */
export function addStyleFilter(to: GameObject | Camera, look: Look, { external = false } = {}): StyleFilter {
  if (!to?.scene) throw invalid("a filter goes on a game object or a camera that has not been destroyed");
  if ("enableFilters" in to) to.enableFilters();
  const list = to.filters?.[external ? "external" : "internal"];
  if (!list) throw needsWebGl();
  const filter = new StyleFilter(list.camera, look);
  list.add(filter);
  if ("enableFilters" in to && !withFadeStep.has(to)) withFadeStep.add(to.addRenderStep(fadeAfterFilters, 0));
  return filter;
}
