// Styled textures and sheets, for PixiJS 8 and 7.
import { groupD8, Rectangle, type Renderer, Spritesheet, type Texture, type TextureSource } from "pixi.js";
import { type Margins, marginsOf, renderSheets, type SheetFrame } from "../cpu/sheet.js";
import { invalid } from "../error.js";
import type { Loose } from "../patch.js";
import type { Rect } from "../structs.js";
import type { Look } from "../style.js";
import { margins } from "./nine-slice.js";
import { IS_OLD, newTexture, readSource, sourceOf } from "./sources.js";

export interface TextureOptions {
  /**
   * Makes each frame large enough to hold its effects, and moves its default anchor and borders so that the art stays in place.
   * PixiJS's own filters, masks, culling and `cacheAsTexture()` then cut nothing off.
   */
  grow?: boolean;
  /** Needed only for a texture that has no image, such as a render texture or a compressed one. */
  renderer?: Renderer;
}

/** Pictures stay apart down to an eighth of their size, if the source has mipmaps. */
const MIPMAP_LEVELS = 3;

function frameOf(texture: Texture, resolution: number): SheetFrame {
  const { frame, rotate, orig, trim, label: name = (texture as Loose).textureCacheIds?.[0] } = texture;
  const rotation = ({ [groupD8.E]: "none", [groupD8.S]: "cw", [groupD8.N]: "ccw" } as const)[rotate];
  if (!rotation) throw invalid(`the texture ${name ?? ""} has a rotate of ${rotate}, and only 0, 2 and 6 can be styled`);
  const inPixels = (length: number) => Math.round(length * resolution);
  const [x, y, right, bottom] = [frame.left, frame.top, frame.right, frame.bottom].map(inPixels);
  const [width, height] = rotate ? [bottom - y, right - x] : [right - x, bottom - y];
  const untrimmed = trim && { x: inPixels(-trim.x), y: inPixels(-trim.y), width: inPixels(orig.width), height: inPixels(orig.height) };
  return { name, x, y, width, height, rotation, untrimmed };
}

function placeTexture(given: Texture, source: TextureSource, cut: Rect, past: Margins, grow?: boolean): Texture {
  const { label, defaultAnchor, defaultBorders: borders, orig: { width, height } } = given;
  const frame = new Rectangle(...[cut.x, cut.y, cut.width, cut.height].map((length) => length / source.resolution));
  const trim = new Rectangle(given.trim?.x ?? 0, given.trim?.y ?? 0, frame.width, frame.height);
  if (!grow) {
    // The size stays the same, so that anchors mean what they did. The trim reaches outside it.
    [trim.x, trim.y] = [trim.x - past.left, trim.y - past.top];
    const texture = newTexture({ source, frame, orig: new Rectangle(0, 0, width, height), trim, label, defaultAnchor, defaultBorders: borders });
    margins.set(texture, past);
    return texture;
  }
  const orig = new Rectangle(0, 0, width + past.left + past.right, height + past.top + past.bottom);
  const { x = 0, y = 0 } = defaultAnchor ?? {};
  return newTexture({
    source, frame, orig, trim, label,
    defaultAnchor: { x: (x * width + past.left) / orig.width, y: (y * height + past.top) / orig.height },
    defaultBorders: borders &&
      { left: borders.left + past.left, top: borders.top + past.top, right: borders.right + past.right, bottom: borders.bottom + past.bottom },
  });
}

/** As `styleTexture()` for each, but faster. Textures that shared a source still do. */
export function styleTextures(textures: readonly Texture[], look: Look, options: TextureOptions | Renderer = {}): Texture[] {
  const { grow, renderer }: TextureOptions = "extract" in options ? { renderer: options } : options;
  const bySource = new Map<TextureSource, Set<Texture>>();
  for (const texture of textures) {
    const source = texture?.frame && !texture.destroyed && (!IS_OLD || (texture as Loose).valid) && sourceOf(texture);
    if (!source) throw invalid("this is not a texture, or a destroyed one: has it loaded?");
    bySource.set(source, (bySource.get(source) ?? new Set<Texture>()).add(texture));
  }
  const parts = Array.from(bySource, ([source, [...given]]) => {
    const read = readSource(source, renderer);
    return { ...read, given, frames: given.map((texture) => frameOf(texture, read.resolution)), mipmapLevels: read.hasMipmaps ? MIPMAP_LEVELS : 0 };
  });
  const styled = new Map<Texture, Texture>();
  renderSheets(parts, look).forEach(({ pages, frames: cuts, scale }, part) => {
    const { given, frames, resolution, like } = parts[part];
    const sources = pages.map((page) => like(page, resolution * scale));
    cuts.forEach((cut, i) => styled.set(given[i], placeTexture(given[i], sources[cut.page], cut, marginsOf(cut, scale, frames[i], resolution), grow)));
  });
  return textures.map((texture) => styled.get(texture)!);
}

/** A new texture with the look. A sprite shows it in the same place. In place of the options, the renderer may be given alone. */
export const styleTexture = (texture: Texture, look: Look, options?: TextureOptions | Renderer): Texture => styleTextures([texture], look, options)[0];

function styleOneSheet(sheet: Spritesheet, look: Look, options?: TextureOptions | Renderer): Spritesheet {
  const given = [...Object.values(sheet.textures), ...Object.values(sheet.animations).flat().filter(Boolean)];
  if (!given.length) throw invalid("the sprite sheet has no textures: await its parse() first");
  const results = styleTextures(given, look, options);
  const styled = new Map(given.map((texture, i) => [texture, results[i]]));
  const source = sourceOf(results[0]);
  const data = { ...sheet.data, frames: {}, meta: { ...sheet.data.meta, scale: source.resolution } };
  const made: Spritesheet = new Spritesheet(newTexture({ source }), data);
  for (const [name, texture] of Object.entries(sheet.textures)) made.textures[name] = styled.get(texture)!;
  for (const [name, frames] of Object.entries(sheet.animations)) made.animations[name] = frames.map((frame) => styled.get(frame)!);
  // A sheet knows of one source, and destroy(true) must free them all.
  for (const page of new Set(results.map(sourceOf))) {
    if (page !== source) source.once((IS_OLD ? "destroyed" : "destroy") as "destroy", () => page.destroy());
  }
  return made;
}

/** A new sheet with the look, whose `textures`, `animations` and `linkedSheets` have the same names. */
export function styleSheet<Given extends Spritesheet>(sheet: Given, look: Look, options?: TextureOptions | Renderer): Given {
  if (!sheet?.textures) throw invalid("this is not a sprite sheet, or a destroyed one: has it loaded?");
  const made = styleOneSheet(sheet, look, options);
  made.linkedSheets = sheet.linkedSheets.map((linked) => styleOneSheet(linked, look, options));
  return made as Given;
}
