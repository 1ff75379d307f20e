// Pixels as the library's sprites.

/**
 * Lends a sprite for each picture, in a texture of its own.
 * @template T
 * @param {WebGLRenderingContext} gl
 * @param {import("./pixels.js").Pixels[]} pictures
 * @param {(sprites: import("sepglow").Sprite[]) => T} use
 */
export function withSprites(gl, pictures, use) {
  const sprites = pictures.map(({ width, height, data }) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(data.buffer));
    return { texture, textureWidth: width, textureHeight: height };
  });
  try {
    return use(sprites);
  } finally {
    for (const { texture } of sprites) gl.deleteTexture(texture);
  }
}
