// sepglow for PixiJS. These modules import only the names that PixiJS 7 has too.
export type { Properties } from "./filter/properties.js";
export { StyleFilter, type StyleFilterOptions } from "./pixi/filter.js";
export { styleSheet, styleTexture, styleTextures, type TextureOptions } from "./pixi/textures.js";
