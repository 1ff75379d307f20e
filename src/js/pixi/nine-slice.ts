// PixiJS squeezes all of a texture into a nine-slice's size. This lets a styled one's effects lie outside it, as a sprite's do.
import { NineSlicePlane, PlaneGeometry, type Texture } from "pixi.js";
import type { Margins } from "../cpu/sheet.js";
import { type Loose, wrap } from "../patch.js";
import { IS_OLD } from "./sources.js";

/** How far each styled texture's effects reach past its art, in PixiJS's units. */
export const margins = new WeakMap<Texture, Margins>();

/** Moves the outer lines of a nine-slice's grid of 4 x 4 points. */
function moveEdges(slice: Loose, positions: Float32Array, uvs: Float32Array): void {
  const past = margins.get(slice.texture);
  if (!past) return;
  const { width, height, leftWidth, topHeight, rightWidth, bottomHeight, texture: { trim, orig } } = slice;
  const corners = Math.min(1, width / (leftWidth + rightWidth) || 1, height / (topHeight + bottomHeight) || 1);
  const axes = [
    { first: 0, next: 2, before: leftWidth + past.left, after: rightWidth + past.right, from: trim.left, to: trim.right, side: orig.width },
    { first: 1, next: 8, before: topHeight + past.top, after: bottomHeight + past.bottom, from: trim.top, to: trim.bottom, side: orig.height },
  ];
  for (const { first, next, before, after, from, to, side } of axes) {
    const [near, far] = [positions[first + next], positions[first + 2 * next]];
    const [places, texels] = [[near - before * corners, near, far, far + after * corners], [from, from + before, to - after, to]];
    for (let point = 0; point < 16; point++) {
      const line = first ? point >> 2 : point & 3;
      [positions[2 * point + first], uvs[2 * point + first]] = [places[line], texels[line] / side];
    }
  }
}

function afterUpdate(geometry: Loose, update: () => void, slice: Loose): void {
  update();
  moveEdges(slice, geometry.positions, geometry.uvs);
}

if (IS_OLD) {
  wrap(NineSlicePlane.prototype, "_refresh", (slice, refresh) => {
    slice.vertices.fill(0); // PixiJS never writes the first row and column.
    refresh();
    moveEdges(slice, slice.vertices, slice.geometry.buffers[1].data);
  });
} else {
  // NineSliceGeometry cannot be imported beside PixiJS 7, so it is met as it is built.
  wrap(PlaneGeometry.prototype, "build", (geometry, build) => {
    build();
    if (geometry.updatePositions) wrap(Object.getPrototypeOf(geometry), "update", afterUpdate);
  });
}
