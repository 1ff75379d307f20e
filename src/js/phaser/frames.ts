// Finished pictures as a Phaser texture whose frames stand where the plain ones did.
import * as Phaser from "phaser";
import { context2d, newCanvas } from "../cpu/image.js";
import { type Margins, marginsOf, renderSheets, type SheetFrame, type SheetSource } from "../cpu/sheet.js";
import { type Loose, wrap } from "../patch.js";
import type { Look } from "../style.js";
import { BASE, STYLED, type Styled } from "./styled.js";

type Frame = Phaser.Textures.Frame;

/** A frame to style. `place` has its trim and its whole size, in Phaser's units. */
export interface Plain extends SheetFrame {
  name: string | number;
  place: Pick<Frame, "x" | "y" | "realWidth" | "realHeight">;
}

export interface Part extends SheetSource {
  frames: Plain[];
  resolution: number;
}

const finer = new WeakMap<object, { canvas: CanvasImageSource; detail: number }>();

function drawFiner(context: CanvasRenderingContext2D, draw: () => void, image: object, ...box: number[]): void {
  const found = finer.get(image);
  if (!found || box.length !== 8) return draw();
  context.drawImage(found.canvas, ...box.map((length, i) => (i < 4 ? length * found.detail : length)) as [number, number]);
}

/**
 * Phaser takes a texel for a unit in particles, crops, nine-slices and hit tests. So a finer source
 * has its size and its image in units, and only the renderer sees all its pixels.
 */
function hideDetail(source: Phaser.Textures.TextureSource, detail: number): void {
  const canvas = source.image as HTMLCanvasElement;
  [source.width, source.height] = [canvas.width / detail, canvas.height / detail];
  source.image = newCanvas(Math.ceil(source.width), Math.ceil(source.height)) as HTMLCanvasElement;
  context2d(source.image).drawImage(canvas, 0, 0, source.width, source.height);
  finer.set(source.image, { canvas, detail });
  wrap((source.renderer as Loose)?.gameContext ?? {}, "drawImage", drawFiner);
}

function placeFrame(frame: Frame, { place }: Plain, past: Margins, grow: boolean): void {
  const { x, y, realWidth, realHeight, customPivot = false, pivotX = 0, pivotY = 0, customData = {}, scale9, data } = place as Loose;
  const [wider, taller] = [past.left + past.right, past.top + past.bottom];
  const { cutWidth: width, cutHeight: height } = frame;
  Object.assign(frame, { customPivot, pivotX, pivotY, customData });
  if (grow) {
    frame.setTrim(realWidth + wider, realHeight + taller, x, y, width, height).customPivot = true;
    frame.pivotX = ((customPivot ? pivotX : 0.5) * realWidth + past.left) / frame.realWidth;
    frame.pivotY = ((customPivot ? pivotY : 0.5) * realHeight + past.top) / frame.realHeight;
  } else {
    // The size stays the same, so that origins and bodies mean what they did. The trim reaches outside it.
    frame.setTrim(realWidth, realHeight, x - past.left, y - past.top, width, height);
  }
  // A particle turns about these.
  [frame.halfWidth, frame.halfHeight] = [past.left + (width - wider) / 2, past.top + (height - taller) / 2];
  if (!scale9) return;
  const borders = data.scale9Borders;
  const scale9Borders = grow ? { ...borders, x: borders.x + past.left, y: borders.y + past.top } : borders;
  Object.assign((frame as Loose).data, { scale9, is3Slice: data.is3Slice, scale9Borders });
}

/** The texture is not yet known to its manager. */
export function newTexture(manager: Phaser.Textures.TextureManager, key: string, parts: Part[], look: Look, grow = false): Phaser.Textures.Texture {
  const sheets = renderSheets(parts, look);
  const made = new Phaser.Textures.Texture(manager, key, sheets.flatMap(({ pages }) => pages.map(({ canvas }) => canvas as HTMLCanvasElement)));
  let firstPage = 0;
  sheets.forEach(({ pages, frames: cuts, scale }, part) => {
    const { frames, resolution, nearest } = parts[part];
    const detail = resolution * scale;
    for (const source of made.source.slice(firstPage, firstPage + pages.length)) {
      if (nearest) source.setFilter(Phaser.Textures.FilterMode.NEAREST);
      if (detail !== 1) hideDetail(source, detail);
    }
    cuts.forEach((cut, i) => {
      const frame = made.add(frames[i].name, firstPage + cut.page, cut.x / detail, cut.y / detail, cut.width / detail, cut.height / detail)!;
      const margins = marginsOf(cut, scale, frames[i], resolution);
      placeFrame(frame, frames[i], margins, grow);
      (frame as Loose)[STYLED] = { frame, margins: grow ? undefined : margins, detail } satisfies Styled;
    });
    firstPage += pages.length;
  });
  made.add(BASE, 0, 0, 0, made.source[0].width, made.source[0].height);
  return made;
}
