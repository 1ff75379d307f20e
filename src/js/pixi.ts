// sepglow for PixiJS 8.
import {
  AlphaFilter, type Container, defaultFilterVert, Filter, type FilterOptions, type FilterSystem, groupD8, ImageSource, Matrix,
  Rectangle, RendererType, type Renderer, type RenderSurface, Sprite, Spritesheet, Texture, TexturePool, type TextureSource,
  type UniformGroup, type WebGLRenderer,
} from "pixi.js";
import { invalid, SepglowError } from "./error.js";
import { LiveLook } from "./filter.js";
import type { Frame } from "./items.js";
import type { Options } from "./look.js";
import { type Image, renderSheet } from "./picture.js";
import type { Look } from "./style.js";

/** Pictures stay apart down to an eighth of their size, if the source has mipmaps. */
const MIPMAP_LEVELS = 3;

function readSource(source: TextureSource, renderer?: Renderer): { image: Image; premultiplied: boolean } {
  const { resource, uploadMethodId, format, pixelWidth, pixelHeight, resolution } = source;
  const premultiplied = source.alphaMode === "premultiplied-alpha";
  if (resource && (uploadMethodId === "image" || uploadMethodId === "video")) return { image: resource, premultiplied };
  if (uploadMethodId === "buffer" && /^(rgba|bgra)8unorm$/.test(format)) {
    return { image: new ImageData(Uint8ClampedArray.from(resource), pixelWidth, pixelHeight), premultiplied };
  }
  if (!renderer) throw invalid("only the GPU can read a render texture or a compressed one: pass app.renderer after the look");
  const target = new Sprite(new Texture({ source }));
  const { pixels, width, height } = renderer.extract.pixels({ target, resolution });
  target.destroy({ texture: true });
  // PixiJS's other renderers read through a 2D canvas, which gives straight alpha.
  return { image: new ImageData(Uint8ClampedArray.from(pixels), width, height), premultiplied: renderer.type === RendererType.WEBGL };
}

function frameOf({ frame, rotate, source: { resolution }, label }: Texture): Frame {
  const rotation = ({ [groupD8.E]: "none", [groupD8.S]: "cw", [groupD8.N]: "ccw" } as const)[rotate];
  if (!rotation) throw invalid(`the texture ${label ?? ""} has a rotate of ${rotate}, and only 0, 2 and 6 can be styled`);
  const [x, y, right, bottom] = [frame.left, frame.top, frame.right, frame.bottom].map((edge) => Math.round(edge * resolution));
  const [width, height] = rotate ? [bottom - y, right - x] : [right - x, bottom - y];
  return { x, y, width, height, rotation };
}

/** The textures all have this source. */
function styleFrames(source: TextureSource, textures: Texture[], look: Look, renderer?: Renderer): Texture[] {
  const { resolution, scaleMode, autoGenerateMipmaps } = source;
  const { image, premultiplied } = readSource(source, renderer);
  const sheet = renderSheet(image, textures.map(frameOf), look, {
    resolution,
    nearest: scaleMode === "nearest",
    premultiplied,
    mipmapLevels: autoGenerateMipmaps ? MIPMAP_LEVELS : 0,
  });
  const finer = resolution * sheet.scale;
  const pages = sheet.pages.map(({ canvas }) => new ImageSource({ resource: canvas, resolution: finer, scaleMode, autoGenerateMipmaps }));
  return textures.map(({ orig, trim, label, defaultAnchor, defaultBorders }, i) => {
    const { page, x, y, width, height, left, top } = sheet.frames[i];
    // The size stays the same, so that anchors mean what they did. The trim reaches outside it.
    return new Texture({
      source: pages[page],
      frame: new Rectangle(x / finer, y / finer, width / finer, height / finer),
      orig: new Rectangle(0, 0, orig.width, orig.height),
      trim: new Rectangle((trim?.x ?? 0) + left / resolution, (trim?.y ?? 0) + top / resolution, width / finer, height / finer),
      label, defaultAnchor, defaultBorders,
    });
  });
}

/** As `styleTexture()` for each, but faster. Textures that shared a source still do. */
export function styleTextures(textures: readonly Texture[], look: Look, renderer?: Renderer): Texture[] {
  const bySource = new Map<TextureSource, Set<Texture>>();
  for (const texture of textures) {
    if (!texture?.isTexture || texture.destroyed) throw invalid("this is not a texture, or a destroyed one: has it loaded?");
    bySource.set(texture.source, (bySource.get(texture.source) ?? new Set<Texture>()).add(texture));
  }
  const styled = new Map<Texture, Texture>();
  for (const [source, [...given]] of bySource) {
    styleFrames(source, given, look, renderer).forEach((result, i) => styled.set(given[i], result));
  }
  return textures.map((texture) => styled.get(texture)!);
}

/**
 * A new texture with the look. A sprite shows it in the same place, whatever its anchor. `renderer` is
 * needed only for a texture that has no image, such as a render texture or a compressed one.
 */
export const styleTexture = (texture: Texture, look: Look, renderer?: Renderer): Texture => styleTextures([texture], look, renderer)[0];

function styleOneSheet(sheet: Spritesheet, look: Look, renderer?: Renderer): Spritesheet {
  const given = [...Object.values(sheet.textures), ...Object.values(sheet.animations).flat().filter(Boolean)];
  if (!given.length) throw invalid("the sprite sheet has no textures: await its parse() first");
  const results = styleTextures(given, look, renderer);
  const styled = new Map(given.map((texture, i) => [texture, results[i]]));
  const { source } = results[0];
  const data = { ...sheet.data, frames: {}, meta: { ...sheet.data.meta, scale: source.resolution } };
  const made: Spritesheet = new Spritesheet(new Texture({ source }), data);
  for (const [name, texture] of Object.entries(sheet.textures)) made.textures[name] = styled.get(texture)!;
  for (const [name, frames] of Object.entries(sheet.animations)) made.animations[name] = frames.map((frame) => styled.get(frame)!);
  // A sheet knows of one source, and destroy(true) must free them all.
  for (const page of new Set(results.map((texture) => texture.source))) {
    if (page !== source) source.once("destroy", () => page.destroy());
  }
  return made;
}

/** A new sheet with the look, whose `textures`, `animations` and `linkedSheets` have the same names. */
export function styleSheet<Sheet extends Spritesheet>(sheet: Sheet, look: Look, renderer?: Renderer): Sheet {
  if (!sheet?.textures) throw invalid("this is not a sprite sheet, or a destroyed one: has it loaded?");
  const made = styleOneSheet(sheet, look, renderer);
  made.linkedSheets = sheet.linkedSheets.map((linked) => styleOneSheet(linked, look, renderer));
  return made as Sheet;
}

let unitSprite: Sprite | undefined;
let unfadeFilter: Filter | undefined;

/** Where faded children overlap, their alpha is above the container's, and dividing by that would brighten them. */
const UNFADE = `
  in vec2 vTextureCoord;
  out vec4 finalColor;
  uniform sampler2D uTexture;
  uniform float uFade;
  void main() {
    vec4 color = texture(uTexture, vTextureCoord);
    finalColor = color / max(uFade, color.a);
  }`;

/** Draws what `input` was before its alpha was multiplied by `fade`. */
function unfade(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean, fade: number): Filter {
  unfadeFilter ??= Filter.from({
    gl: { vertex: defaultFilterVert, fragment: UNFADE },
    resources: { fading: { uFade: { value: 1, type: "f32" } } },
  });
  unfadeFilter.resources.fading.uniforms.uFade = Math.max(fade, 1 / 255);
  system.applyFilter(unfadeFilter, input, output, clear);
  return unfadeFilter;
}

/**
 * Has PixiJS set up a filter's pass into `output`, masks and all, by drawing one clear pixel. Returns the
 * matrix from the input's pixels to clip space, as PixiJS's vertex shader for filters works it out.
 */
function enterOutput(system: FilterSystem, output: RenderSurface, clear: boolean, resolution: number): number[] {
  const { uniforms } = unfade(system, Texture.EMPTY, output, clear, 1).groups[0].getResource(0) as UniformGroup;
  const [[x, y], [width, height, flip]] = [uniforms.uOutputFrame, uniforms.uOutputTexture] as Float32Array[];
  const [across, down] = [2 / width, (2 * flip) / height];
  return [across / resolution, 0, 0, 0, 0, down / resolution, 0, 0, 0, 0, 1, 0, x * across - 1, y * down - flip, 0, 1];
}

/** The alpha that PixiJS has drawn the filter's container with: its own, times that of its parents. */
function fadeOf(system: FilterSystem, filter: Filter): number {
  // PixiJS has no public way to the container. For a text style's filter, this is left over from another filter.
  const container = (system as unknown as { _activeFilterData?: { container?: Container } })._activeFilterData?.container;
  if (![container?.filters].flat().includes(filter)) return 1;
  const ofRenderGroup = (system.renderer.globalUniforms.globalUniformData.worldColor >>> 24) / 255;
  return ofRenderGroup * (container!.isRenderGroup ? 1 : container!.groupAlpha);
}

/**
 * Gives the look to whatever a container draws, anew in every frame. It needs the WebGL renderer.
 * Lengths are in the renderer's units, whatever the container's scale.
 */
export class StyleFilter extends AlphaFilter {
  #look: LiveLook;
  #clip?: boolean;

  constructor(look: Look, options: Pick<FilterOptions, "resolution" | "antialias" | "blendMode" | "clipToViewport"> = {}) {
    super({ alpha: 1, resolution: "inherit", antialias: "inherit", ...options });
    this.#look = new LiveLook(look);
    this.#clip = options.clipToViewport;
    this.#fit();
  }

  /** Changes some options of one layer. It is cheap enough for every frame. */
  set(options: Options, layer = 0): this {
    this.#look.set(options, layer);
    return this.#fit();
  }

  setLook(look: Look): this {
    this.#look.replace(look);
    return this.#fit();
  }

  override apply(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean): void {
    if (system.renderer.type !== RendererType.WEBGL) {
      throw new SepglowError("gl", 'a StyleFilter needs WebGL: start PixiJS with preference: "webgl", or use styleTexture()');
    }
    const renderer = system.renderer as WebGLRenderer;
    const { resolution } = input.source;
    const [width, height] = [input.frame.width, input.frame.height].map((side) => Math.round(side * resolution));
    const [left, top, right, bottom] = this.#emptyMargins(system, input).map((margin) => Math.floor(margin * resolution));
    // An outline goes round what is over half opaque. So a faded container gets its look at full alpha, and then fades with it.
    const fade = fadeOf(system, this);
    const opaque = fade < 1 ? TexturePool.getSameSizeTexture(input) : input;
    // sepglow can only blend normally. For another mode, PixiJS draws the result.
    const result = this.blendMode === "normal" ? undefined : TexturePool.getSameSizeTexture(input);
    try {
      if (opaque !== input) unfade(system, input, opaque, true, fade);
      const { source } = opaque;
      const { context, mask } = this.#look.bake(renderer.gl, {
        texture: renderer.texture.getGlSource(source).texture, textureWidth: source.pixelWidth, textureHeight: source.pixelHeight,
        x: left, y: top, width: Math.max(width - left - right, 0), height: Math.max(height - top - bottom, 0), premultiplied: true,
      }, resolution);
      const matrix = enterOutput(system, result ?? output, result ? true : clear, resolution);
      context.draw({ mask, x: left, y: top, tint: [1, 1, 1, result ? fade : fade * this.alpha] }, { matrix });
      if (result) system.applyFilter(this, result, output, clear);
    } finally {
      if (result) TexturePool.returnTexture(result);
      if (opaque !== input) TexturePool.returnTexture(opaque);
    }
  }

  override destroy(): void {
    this.#look.destroy();
    super.destroy();
  }

  /**
   * The padding at the left, top, right and bottom of the input holds nothing, and need not be baked.
   * But where PixiJS has cut a container to the screen, it runs on into the padding.
   */
  #emptyMargins(system: FilterSystem, { frame }: Texture): number[] {
    const { reach } = this.#look;
    const { rootViewPort, rootRenderTarget: { resolution } } = system.renderer.renderTarget;
    // For a sprite of one unit at the origin, this matrix holds the input's place on the screen.
    const { tx, ty } = system.calculateSpriteMatrix(new Matrix(), (unitSprite ??= new Sprite(Texture.WHITE)));
    const offScreen = [-tx, -ty, tx + frame.width - rootViewPort.width / resolution, ty + frame.height - rootViewPort.height / resolution];
    return offScreen.map((length) => (this.clipToViewport && length > reach - 0.5 ? 0 : reach));
  }

  #fit(): this {
    this.padding = this.#look.reach;
    // A gradient would otherwise slide as the container leaves the screen.
    this.clipToViewport = this.#clip ?? !this.#look.hasRamp;
    return this;
  }
}
