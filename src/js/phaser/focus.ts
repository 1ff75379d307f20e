// Aims the camera through which Phaser draws a game object for its filters.
import * as Phaser from "phaser";
import { grown, intersection } from "../filter/rect.js";
import { type Loose, withValues } from "../patch.js";
import type { Rect } from "../structs.js";
import { styledOf } from "./styled.js";

type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** What an object's internal filters must know of their input. */
export interface Focus {
  /** Its pixels to a unit of the object. */
  factor: number;
  /** The object's own rectangle in it. By default it is all of it. */
  span?: Rect;
}

export interface Needs {
  /** How far the effects reach, outwards or inwards, in the object's units. */
  margin: number;
  /** The longest side that a texture may have. */
  limit: number;
  /** Whether the input may have more than a pixel to a unit. The effects of Phaser's own filters would shrink with that. */
  mayRefine: boolean;
}

/** A cut's size changes by this many pixels at a time, so that Phaser can reuse its textures. */
const STEP = 64;

/** From the object's own units to the camera's pixels. */
function toScreen(object: Loose, camera: Camera, parent?: Matrix): Matrix {
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, flipX, flipY, scrollFactorX = 1, scrollFactorY = 1 } = object;
  const matrix: Matrix = (new Phaser.GameObjects.Components.TransformMatrix() as Loose)
    .copyWithScrollFactorFrom((camera as Loose).matrix, camera.scrollX, camera.scrollY, scrollFactorX, scrollFactorY);
  if (parent) matrix.multiply(parent);
  return matrix.translate(x, y).rotate(rotation).scale(flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY);
}

const zoomOf = ({ a, b, c, d }: Matrix) => Math.sqrt(Math.abs(a * d - b * c));

/** The pixels that it can show to a unit. A container or a shape has no limit, except in pixel art. */
function detailOf({ frame, scene }: Loose): number {
  return styledOf(frame)?.detail ?? frame?.source.resolution ?? (scene.game.config.antialias ? Infinity : 1);
}

/** How far past its size it may draw, with the effects of styled frames. */
function overhangOf(object: Loose): number {
  const own = Math.max(0, ...Object.values(styledOf(object.frame)?.margins ?? {}));
  const scaled = (child: Loose) => overhangOf(child) * Math.hypot(child.scaleX ?? 1, child.scaleY ?? 1);
  return (object.list ?? []).reduce((most: number, child: Loose) => Math.max(most, scaled(child)), own);
}

/** The smallest rectangle that holds this one's corners, once they have been moved. */
const boxAround = ({ x, y, width, height }: Rect, move: (x: number, y: number) => Phaser.Types.Math.Vector2Like): Rect =>
  Phaser.Geom.Rectangle.FromPoints([[x, y], [x + width, y], [x, y + height], [x + width, y + height]].map(([x, y]) => move(x, y)));

/**
 * Phaser would draw one pixel to a unit, of exactly the object's size, and cut that to the largest texture. This takes in
 * a styled frame's effects, keeps the screen's sharpness, and leaves out what is off the screen if the object is very large.
 */
export function withFocus(object: Loose, camera: Camera, parent: Matrix | undefined, needs: Needs, draw: (focus: Focus) => void): void {
  if (!object.filtersAutoFocus) return draw({ factor: 1 });
  const matrix = toScreen(object, camera, parent);
  if (!object.filtersFocusContext) object.focusFilters(); // It finds out whether the object has a size.

  const { width, height, flipX, flipY, frame, filterCamera } = object;
  // The input shows a flipped object unflipped, and Phaser flips most frames within their rectangle.
  const origin = (at: number, isFlipped: boolean) => (isFlipped && !frame?.customPivot ? 1 - at : at);
  const own = { x: -origin(object.originX, flipX) * width, y: -origin(object.originY, flipY) * height, width, height };
  // Phaser draws a shape, or an object with no size, as the camera sees it.
  if (object.filtersFocusContext) {
    const { x, y, width: across, height: down } = boxAround(own, (x, y) => matrix.transformPoint(x, y));
    return draw({ factor: zoomOf(matrix), span: across && down ? { x, y, width: across, height: down } : undefined });
  }

  let box = grown(own, Math.ceil(overhangOf(object)));
  // It is whole, so that a change of zoom needs few textures.
  let factor = needs.mayRefine ? Math.max(Math.min(Math.ceil(zoomOf(matrix) - 0.01), detailOf(object)), 1) : 1;
  const longest = () => factor * (Math.max(box.width, box.height) + 2 * needs.margin);
  if (longest() > Math.min(needs.limit, 2 * (camera.width + camera.height))) {
    const view = boxAround({ x: 0, y: 0, width: camera.width, height: camera.height }, (x, y) => matrix.applyInverse(x, y));
    const seen = intersection(grown(view, needs.margin + 1), box);
    const side = (length: number, most: number) => Math.min((Math.ceil(((length + 1) * factor) / STEP) * STEP) / factor, most);
    // The cut stays on the object's own pixels.
    const [x, y] = [box.x + Math.floor(seen.x - box.x), box.y + Math.floor(seen.y - box.y)];
    box = { x, y, width: side(seen.width, box.width), height: side(seen.height, box.height) };
  }
  if (longest() > needs.limit) factor *= needs.limit / longest();

  // At this scale, Phaser puts the input's pixels back at the object's size.
  const [scaleX, scaleY] = [object.scaleX / factor, object.scaleY / factor];
  const [left, top] = [-box.x * factor, -box.y * factor];
  object.setFilterSize(box.width * factor, box.height * factor);
  filterCamera.setScroll(object.x - left, object.y - top).setOrigin(left / filterCamera.width, top / filterCamera.height)
    .setZoom(factor / (flipX ? -scaleX : scaleX), factor / (flipY ? -scaleY : scaleY));
  const span = { x: (own.x - box.x) * factor, y: (own.y - box.y) * factor, width: width * factor, height: height * factor };
  withValues(object, { filtersAutoFocus: false, scaleX, scaleY }, () => draw({ factor, span }));
}
