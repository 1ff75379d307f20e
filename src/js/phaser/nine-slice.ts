// Phaser squeezes all of a frame into a nine-slice's size. This lets a styled one's effects lie outside it, as an image's do.
import * as Phaser from "phaser";
import { type Loose, withValues, wrap } from "../patch.js";
import { STYLED, styledOf } from "./styled.js";

const viewOf = (frame: object, values: object) => Object.assign(Object.create(frame), values);

/** Its sizes and borders are those of the art. */
function withArt(slice: Loose, run: () => unknown): unknown {
  const { frame, margins: past } = styledOf(slice.frame) ?? {};
  if (!frame || !past) return run();
  return withValues(slice, { frame: viewOf(frame, { width: frame.width - past.left - past.right, height: frame.height - past.top - past.bottom }) }, run);
}

/** Its mesh is that of a larger one, whose borders take in the effects. */
function withEffects(slice: Loose, run: () => unknown): unknown {
  const { frame, margins: past } = styledOf(slice.frame) ?? {};
  if (!frame || !past) return run();
  const [width, height] = [slice.width + past.left + past.right, slice.height + past.top + past.bottom];
  return withValues(slice, {
    frame: viewOf(frame, { [STYLED]: undefined }), // One of these methods calls the other.
    _width: width, _height: height,
    _originX: (slice.originX * slice.width + past.left) / width, _originY: (slice.originY * slice.height + past.top) / height,
    leftWidth: slice.leftWidth + past.left, rightWidth: slice.rightWidth + past.right,
    topHeight: slice.topHeight + past.top + (slice.is3Slice ? past.bottom : 0), bottomHeight: slice.bottomHeight + past.bottom,
  }, run);
}

/** A new texture may have other margins, and Phaser would update only the mesh's texture coordinates. */
function afterNewFrame(slice: Loose, run: () => unknown): unknown {
  const result = withArt(slice, run);
  if (slice.width !== undefined) slice.updateVertices();
  return result;
}

export function adaptNineSlices(): void {
  const { prototype = {} } = Phaser.GameObjects.NineSlice ?? {};
  wrap(prototype, "setSlices", withArt);
  wrap(prototype, "setSizeToFrame", afterNewFrame);
  wrap(prototype, "updateVertices", withEffects);
  wrap(prototype, "updateUVs", withEffects);
}
