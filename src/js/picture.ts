// Images to finished pictures, in a hidden WebGL context.
import { Context } from "./context.js";
import { invalid, SepglowError } from "./error.js";
import type { Gl } from "./gl-state.js";
import { type Frame, type Item, writeItems } from "./items.js";
import { context2d, newCanvas, Page } from "./page.js";
import { ATLAS, ATLAS_FRAME, ITEM, type Rect, whole } from "./structs.js";
import { type Look, type Style, withStyle } from "./style.js";
import { c, check, heap } from "./wasm.js";

/** An image that has loaded, a canvas, an ImageBitmap, an ImageData, a video or a video frame. */
export type Image = TexImageSource;

export interface RenderOptions {
  /** Pixels of the image to a unit of the look's lengths: 2 for "@2x" art. The default is 1. */
  resolution?: number;
  /** The image is pixel art, so outlines stay blocky. A look that names a filter overrides this. */
  nearest?: boolean;
  /** The image's colours are already multiplied by its alpha, as in some Spine atlases. */
  premultiplied?: boolean;
}

export interface SheetOptions extends RenderOptions {
  /** The longest side of a page, unless one picture needs more. The default is 4096. */
  maxSize?: number;
  /** Pictures stay apart down to this mipmap level: from the default, 0, to 8. */
  mipmapLevels?: number;
}

export interface Placed {
  /** Where the picture's top-left corner lies from the sprite's, in pixels of the image: 0 or less. */
  left: number;
  top: number;
}

export interface Picture extends Page, Placed {
  /** Pixels of the picture to a pixel of the image: the look's `scale`. */
  scale: number;
}

export interface Sheet {
  pages: Page[];
  /** For each frame given: its upright picture, as a rectangle in one of the pages. */
  frames: (Rect & Placed & { page: number })[];
  scale: number;
}

let hidden: Context | undefined;

/** Browsers allow only a few contexts, so there is one. */
function hiddenContext(): Context {
  if (hidden) return hidden;
  const canvas = newCanvas(1, 1) as OffscreenCanvas;
  const settings = { antialias: false, depth: false };
  const gl = canvas.getContext("webgl2", settings) ?? canvas.getContext("webgl", settings);
  if (!gl) throw new SepglowError("gl", "this browser gives no WebGL context");
  return (hidden = new Context(gl, { restoreState: false }));
}

/**
 * A browser may take the context away at any moment, as when a page has too many. When its GPU process
 * dies, calls fail for a while before it says so. Either way, the work is done again in a new context.
 */
function inHiddenContext<T>(work: (context: Context) => T): T {
  for (let attempt = 0; ; attempt++) {
    const context = hiddenContext();
    const { gl } = context.device;
    try {
      const result = work(context);
      if (gl.isContextLost()) throw contextGone();
      return result;
    } catch (error) {
      if (!gl.isContextLost() && (error as SepglowError).code !== "gl") throw error;
      hidden = undefined;
      context.destroy();
      if (attempt) throw gl.isContextLost() ? contextGone() : error;
    }
  }
}

const contextGone = () => new SepglowError("gl", "the browser took away the WebGL context: try again later, or with a smaller image");

function sizeOf(image: Image): [width: number, height: number] {
  const any = (image ?? {}) as Partial<HTMLImageElement & HTMLVideoElement & VideoFrame>;
  const width = any.naturalWidth ?? any.videoWidth ?? any.displayWidth ?? any.width;
  const height = any.naturalHeight ?? any.videoHeight ?? any.displayHeight ?? any.height;
  if (typeof width !== "number" || typeof height !== "number") {
    throw invalid(`an image must be an <img>, a canvas, an ImageBitmap, an ImageData or a video, not ${String(image)}`);
  }
  if (!width || !height || any.complete === false) throw invalid("the image is empty, or has not loaded: await image.decode() first");
  return [width, height];
}

/** A new texture, bound. */
function newTexture(gl: Gl): WebGLTexture {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  return texture;
}

/** Returns whether the bound texture then holds premultiplied alpha. */
function upload(gl: Gl, image: Image, [width, height]: number[], premultiplied: boolean): boolean {
  // WebGL cannot say which kind of alpha an ImageBitmap has, and sizes an SVG by its element. A 2D
  // canvas knows both. But it would multiply the colours of premultiplied art a second time.
  const asItIs = premultiplied || image instanceof ImageData;
  if (!asItIs) {
    const canvas = newCanvas(width, height);
    context2d(canvas).drawImage(image as CanvasImageSource, 0, 0, width, height);
    image = canvas;
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, !asItIs);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  return premultiplied || !asItIs;
}

function readPage(gl: Gl, width: number, height: number, fill: (texture: WebGLTexture) => void): Page {
  const [texture, framebuffer] = [newTexture(gl), gl.createFramebuffer()];
  try {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    fill(texture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const pixels = new ImageData(width, height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
    // A read from a GPU process that has died gives blank pixels, and no error.
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw contextGone();
    return new Page(pixels);
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}

/** Packs the items' pictures into as many pages as they need. */
function pack({ device }: Context, items: Item[], scale: number, maxSize: number, gutter: number, mipmapLevels: number): Sheet {
  const sheet: Sheet = { pages: [], frames: [], scale };
  device.run((life, allocate) => {
    const [atlas, frames] = [allocate(ATLAS.bytes), allocate(items.length * ATLAS_FRAME.bytes)];
    const all = writeItems(items, device, life, allocate);
    const field = (index: number) => heap.ints[atlas / 4 + index];
    while (sheet.frames.length < items.length) {
      c().sepglow_atlas_init(atlas, ATLAS.bytes);
      for (const [name, value] of Object.entries({ maxSize, gutter, mipmapLevels, straightAlpha: 1 })) {
        heap.ints[atlas / 4 + ATLAS[name as keyof typeof ATLAS]] = whole(name, value);
      }
      const rest = all + sheet.frames.length * ITEM.bytes;
      check((error) => c().sepglow_atlas_plan(atlas, rest, items.length - sheet.frames.length, frames, error));
      for (let i = 0; i < field(ATLAS.fitted); i++) {
        const at = (frames + i * ATLAS_FRAME.bytes) / 4;
        const [x, y, width, height, left, top] = heap.ints.subarray(at, at + 6);
        sheet.frames.push({ page: sheet.pages.length, x, y, width, height, left: left / scale, top: top / scale });
      }
      sheet.pages.push(readPage(device.gl, field(ATLAS.width), field(ATLAS.height), (texture) => {
        heap.ints[atlas / 4 + ATLAS.texture] = life.names.of(texture);
        check((error) => c().sepglow_atlas_draw(life.address, atlas, rest, field(ATLAS.fitted), frames, error));
      }));
    }
  });
  return sheet;
}

function renderOnce(context: Context, image: Image, frames: readonly Frame[], style: Style, options: SheetOptions): Sheet {
  const { gl } = context.device;
  const [textureWidth, textureHeight] = sizeOf(image);
  const limit: number = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (Math.max(textureWidth, textureHeight) > limit) {
    throw new SepglowError("limit", `the image is ${textureWidth} x ${textureHeight}, past this browser's limit of ${limit} pixels a side`);
  }
  const texture = newTexture(gl);
  let items: Item[] = [];
  try {
    const premultiplied = upload(gl, image, [textureWidth, textureHeight], options.premultiplied ?? false);
    const filter = options.nearest && !style.get("filter").isSet ? "nearest" as const : "linear" as const;
    const sprites = frames.map(({ x, y, width, height, rotation }) =>
      ({ x, y, width, height, rotation, texture, textureWidth, textureHeight, premultiplied, filter }));
    const [scale] = style.get("scale").numbers;
    items = context.bake(sprites, style).map((mask) => ({ mask, transform: [scale, 0, 0, scale, 0, 0] }));

    const { maxSize = 4096, mipmapLevels = 0 } = options;
    const margins = 2 + (4 << mipmapLevels); // more than rounding and the gutters add to a picture
    const longest = items.reduce((most, { mask }) => Math.max(most, mask!.bounds.width, mask!.bounds.height), 0);
    const side = Math.min(Math.max(maxSize, Math.ceil(longest * scale) + margins), limit);
    return pack(context, items, scale, side, frames.length > 1 ? 1 : 0, mipmapLevels);
  } finally {
    for (const { mask } of items) mask!.destroy();
    gl.deleteTexture(texture);
    context.trim();
  }
}

/** Gives each frame of an image the look, and packs the results. This is much faster than a call for each. */
export function renderSheet(image: Image, frames: readonly Frame[], look: Look, options: SheetOptions = {}): Sheet {
  const { resolution = 1 } = options;
  if (!Array.isArray(frames)) throw invalid("the frames must be an array of objects with x, y, width and height");
  if (!(resolution > 0)) throw invalid(`the resolution must be above 0, not ${resolution}`);
  const style = withStyle(look, (given) => given.scaled(resolution));
  try {
    return inHiddenContext((context) => renderOnce(context, image, frames, style, options));
  } finally {
    style.destroy();
  }
}

/** Gives an image, or one frame of it, the look. The picture is just large enough for the effects. */
export function render(image: Image, look: Look, options: RenderOptions & { frame?: Frame } = {}): Picture {
  const { pages, frames: [{ left, top }], scale } = renderSheet(image, [options.frame ?? {}], look, options);
  return Object.assign(pages[0], { left, top, scale });
}
