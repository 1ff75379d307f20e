// A texture's image, in PixiJS 8 and 7.
import { type Renderer, Sprite, Texture, type TextureSource, VERSION } from "pixi.js";
import type { Image } from "../cpu/image.js";
import type { Page } from "../cpu/page.js";
import { invalid } from "../error.js";
import type { Loose } from "../patch.js";

export const IS_OLD = parseInt(VERSION) < 8;

export interface Source {
  image: Image;
  premultiplied: boolean;
  resolution: number;
  nearest: boolean;
  hasMipmaps: boolean;
  /** Makes a source with the same settings. */
  like(page: Page, resolution: number): TextureSource;
}

export const sourceOf = (texture: Texture): TextureSource => (IS_OLD ? (texture as Loose).baseTexture : texture.source);

const needsRenderer = () => invalid("only the GPU can read a render texture or a compressed one: pass app.renderer after the look");

function readImage(source: TextureSource, renderer?: Renderer): { image: Image; premultiplied: boolean } {
  const { resource, uploadMethodId, format, pixelWidth, pixelHeight, resolution } = source;
  const premultiplied = source.alphaMode === "premultiplied-alpha";
  if (resource && (uploadMethodId === "image" || uploadMethodId === "video")) return { image: resource, premultiplied };
  if (uploadMethodId === "buffer" && /^(rgba|bgra)8unorm$/.test(format)) {
    return { image: { width: pixelWidth, height: pixelHeight, data: new Uint8Array(resource) }, premultiplied };
  }
  if (!renderer) throw needsRenderer();
  const target = new Sprite(new Texture({ source }));
  const { pixels: data, width, height } = renderer.extract.pixels({ target, resolution });
  target.destroy({ texture: true });
  // PixiJS's other renderers read through a 2D canvas, which gives straight alpha.
  return { image: { width, height, data }, premultiplied: renderer.name === "webgl" };
}

function readNew(source: TextureSource, renderer?: Renderer): Source {
  const { resolution, scaleMode, autoGenerateMipmaps } = source;
  const like = (page: Page, resolution: number) => {
    // PixiJS's canvas renderer cannot draw bytes, and Node has no canvas.
    const pixels = globalThis.ImageData ? { resource: page.canvas }
      : { resource: page.data, width: page.width / resolution, height: page.height / resolution, format: "rgba8unorm" };
    return Texture.from({ ...pixels, resolution, scaleMode, autoGenerateMipmaps } as Loose, true).source;
  };
  return { ...readImage(source, renderer), resolution, nearest: scaleMode === "nearest", hasMipmaps: autoGenerateMipmaps, like };
}

/** PixiJS 7's numbers for ALPHA_MODES.PMA, SCALE_MODES.NEAREST and MIPMAP_MODES.ON. */
const [PREMULTIPLIED, NEAREST, MIPMAPS_ON] = [2, 0, 2];

function readOld(base: Loose, renderer?: Loose): Source {
  const { resource, resolution, scaleMode, mipmap, realWidth: width, realHeight: height } = base;
  const OldTexture = Texture as Loose;
  const held = resource?.source ?? (resource?.data?.length === 4 * width * height && { width, height, data: resource.data });
  if (!held && !renderer) throw needsRenderer();
  return {
    image: held || renderer.extract.canvas(new Sprite(new OldTexture(base))),
    premultiplied: !!held && base.alphaMode === PREMULTIPLIED,
    resolution: held ? resolution : renderer.resolution,
    nearest: scaleMode === NEAREST,
    hasMipmaps: mipmap === MIPMAPS_ON,
    like: (page, resolution) => new OldTexture.EMPTY.baseTexture.constructor(page.canvas, { resolution, scaleMode, mipmap }),
  };
}

export const readSource = IS_OLD ? readOld : readNew;

type Parts = Pick<Texture, "source"> & Partial<Pick<Texture, "frame" | "orig" | "trim" | "label" | "defaultAnchor" | "defaultBorders">>;

export const newTexture = (parts: Parts): Texture => (IS_OLD
  ? new (Texture as Loose)(parts.source, parts.frame, parts.orig, parts.trim, 0, parts.defaultAnchor, parts.defaultBorders)
  : new Texture(parts));
