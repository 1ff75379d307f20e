// From a framebuffer to the pixels of a PNG.

/** @typedef {{width: number, height: number, data: Uint8Array<ArrayBuffer>}} Pixels RGBA */

/**
 * @param {WebGLRenderingContext} gl
 * @param {number} width
 * @param {number} height
 * @param {() => void} draw fills the bound framebuffer
 * @returns {Pixels}
 */
export function readPixels(gl, width, height, draw) {
  const [texture, framebuffer, data] = [gl.createTexture(), gl.createFramebuffer(), new Uint8Array(4 * width * height)];
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw new RangeError(`the browser has no memory for ${width} x ${height} pixels`);
    draw();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { width, height, data };
  } finally {
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}

/**
 * From premultiplied alpha to straight, in place. Added light raises the alpha.
 * @param {Pixels} pixels
 */
export function straighten({ data }) {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = (data[at + 3] = Math.max(data[at], data[at + 1], data[at + 2], data[at + 3]));
    for (let part = at; part < at + 3 && alpha; part++) data[part] = Math.round((255 * data[part]) / alpha);
  }
}

/**
 * @param {Pixels} pixels
 * @param {number} factor a whole number
 * @returns {Pixels}
 */
export function enlarge(pixels, factor) {
  if (factor === 1) return pixels;
  const [width, height, from] = [pixels.width * factor, pixels.height * factor, new Uint32Array(pixels.data.buffer)];
  const to = new Uint32Array(width * height).map((_, i) => from[Math.floor(i / width / factor) * pixels.width + Math.floor((i % width) / factor)]);
  return { width, height, data: new Uint8Array(to.buffer) };
}

/** Within two pixels, nearest first. Ties are in the command's order. */
const NEIGHBOURS = [[1, 0], [0, 1], [1, 1], [2, 0], [0, 2], [2, 1], [1, 2], [2, 2]].flatMap(([x, y]) =>
  (y ? [-y, y] : [0]).flatMap((down) => (x ? [-x, x] : [0]).map((across) => [across, down])));

/**
 * Gives clear pixels the colour of a visible neighbour, in place, so that filtering makes no dark fringe.
 * @param {Pixels} pixels
 */
export function bleed(pixels) {
  const { width, height, data } = pixels;
  // The furthest neighbours write first, and nearer ones write over them.
  for (const [across, down] of [...NEIGHBOURS].reverse()) {
    const step = 4 * (down * width + across);
    for (let y = Math.max(-down, 0); y < height - Math.max(down, 0); y++) {
      const end = 4 * (y * width + width - Math.max(across, 0));
      for (let at = 4 * (y * width + Math.max(-across, 0)); at < end; at += 4) {
        if (data[at + 3] === 0 && data[at + step + 3] !== 0) data.copyWithin(at, at + step, at + step + 3);
      }
    }
  }
  return pixels;
}
