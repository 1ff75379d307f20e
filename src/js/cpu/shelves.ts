// Packs rectangles into pages, in rows from the tallest down.

export interface Size {
  width: number;
  height: number;
}

/** No page has a side above `maxSize`, unless one tile has. Empty tiles take no place, and count as on page 0. */
export function packShelves(tiles: readonly Size[], maxSize: number): { pages: Size[]; places: { page: number; x: number; y: number }[] } {
  const area = tiles.reduce((sum, { width, height }) => sum + width * height, 0);
  const rowLength = Math.min(Math.ceil(1.2 * Math.sqrt(area)), maxSize);
  const [pages, places] = [[] as Size[], tiles.map(() => ({ page: 0, x: 0, y: 0 }))];
  let [x, y] = [0, 0];
  for (const index of [...tiles.keys()].sort((a, b) => tiles[b].height - tiles[a].height)) {
    const { width, height } = tiles[index];
    if (!width || !height) continue;
    let page = pages[pages.length - 1];
    if (page && x + width > Math.max(rowLength, page.width)) [x, y] = [0, page.height];
    if (!page || y + height > Math.max(maxSize, page.height)) {
      pages.push((page = { width, height }));
      x = y = 0;
    }
    places[index] = { page: pages.length - 1, x, y };
    x += width;
    [page.width, page.height] = [Math.max(page.width, x), Math.max(page.height, y + height)];
  }
  return { pages: tiles.length && !pages.length ? [{ width: 1, height: 1 }] : pages, places };
}
