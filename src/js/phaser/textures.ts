// Styled textures, for Phaser 4 and 3.
import * as Phaser from "phaser";
import { type Image, readPixels } from "../cpu/image.js";
import { invalid } from "../error.js";
import type { Look } from "../style.js";
import { plainKeys, styleAnimations } from "./animations.js";
import { newTexture, type Part, type Plain } from "./frames.js";
import { adaptNineSlices } from "./nine-slice.js";
import { BASE, IS_OLD, styledOf } from "./styled.js";

type Frame = Phaser.Textures.Frame;
type Texture = Phaser.Textures.Texture;

export interface TextureOptions {
  /**
   * Makes each frame large enough to hold its effects, and gives it a pivot that keeps the art in place.
   * Phaser's own filters then cut nothing off.
   */
  grow?: boolean;
}

/** The image as Phaser shows it. */
function imageOf({ image, width, height, isRenderTexture, isGLTexture, texture, glTexture }: Phaser.Textures.TextureSource): Image {
  if (!image || isRenderTexture || isGLTexture) {
    throw invalid(`the texture "${texture.key}" has no image to read, as with a dynamic or compressed one: use addStyleFilter()`);
  }
  const stored = image instanceof Uint8Array ? { width, height, data: image } : image as Image;
  // Phaser 4 expects WebGL to flip what it uploads, which WebGL never does to an ImageBitmap.
  const isFlipped = !!glTexture?.flipY && !(image instanceof ImageBitmap);
  if (!glTexture || isFlipped !== IS_OLD) return stored;
  const pixels = readPixels(stored);
  const [data, row] = [new Uint8Array(pixels.data.length), 4 * pixels.width];
  for (let at = 0; at < data.length; at += row) data.set(pixels.data.subarray(at, at + row), data.length - at - row);
  return { ...pixels, data };
}

function plainOf(frame: Frame): Plain {
  const { name, x, y, realWidth, realHeight, rotated } = frame;
  const [cutX, cutY, width, height] = [frame.cutX, frame.cutY, frame.cutWidth, frame.cutHeight].map(Math.round);
  const untrimmed = { x: Math.round(-x), y: Math.round(-y), width: Math.round(realWidth), height: Math.round(realHeight) };
  return { name, x: cutX, y: cutY, width, height, rotation: rotated ? "cw" : "none", untrimmed, place: frame };
}

function partsOf(given: Texture): Part[] {
  const all = Object.values(given.frames) as Frame[];
  const frames = all.length > 1 ? all.filter(({ name }) => name !== BASE) : all;
  return given.source.map((source) => ({
    image: imageOf(source),
    frames: frames.filter((frame) => frame.source === source).map(plainOf),
    nearest: source.scaleMode === Phaser.Textures.FilterMode.NEAREST,
    resolution: source.resolution,
  }));
}

/** Game objects and animations hold on to a texture and its frames, so those stay, and get the new pictures. */
function refill(texture: Texture, { source: sources, frames: made, frameTotal }: Texture): void {
  const frames = made as Record<string, Frame>;
  for (const [name, frame] of Object.entries(frames)) {
    frames[name] = Object.assign(texture.has(name) ? texture.get(name) : frame, frame, { texture });
    Object.assign(styledOf(frame) ?? {}, { frame: frames[name] });
  }
  for (const source of texture.source) source.destroy();
  for (const source of sources) source.texture = texture;
  Object.assign(texture, { source: sources, frames, frameTotal });
}

/**
 * Adds a texture called `newKey`, with the look and with the frames of the texture `key`. A game object shows each frame
 * in the same place as before. Each animation of those frames gets a copy, called `newKey/animation`. If an earlier call
 * made `newKey`, as before a scene's restart, that texture is drawn again.
 */
export function styleTexture(
  { textures }: { textures: Phaser.Textures.TextureManager }, key: string, newKey: string, look: Look, { grow }: TextureOptions = {},
): Texture {
  if (!textures.exists(key)) throw invalid(`there is no texture "${key}": has it loaded?`);
  const earlier = textures.exists(newKey) ? textures.get(newKey) : undefined;
  if (earlier && (newKey === key || !plainKeys.has(earlier))) {
    throw invalid(`there is already a texture "${newKey}": remove it first, or choose another key`);
  }
  const given = textures.get(key);
  const made = newTexture(textures, newKey, partsOf(given), look, grow);
  const texture = earlier ?? made;
  texture.firstFrame = given.firstFrame;
  plainKeys.set(texture, key);
  if (earlier) {
    refill(earlier, made);
    return earlier;
  }
  (textures.list as Record<string, Texture>)[newKey] = made;
  adaptNineSlices();
  styleAnimations(made);
  textures.emit(Phaser.Textures.Events.ADD, newKey, made);
  textures.emit(Phaser.Textures.Events.ADD_KEY + newKey, made);
  return made;
}
