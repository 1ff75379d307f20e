// sepglow for Phaser. Textures and text also work in Phaser 3.
export type { Properties } from "./filter/properties.js";
export { addStyleFilter, type StyleFilter } from "./phaser/filter.js";
export { styleText } from "./phaser/text.js";
export { styleTexture, type TextureOptions } from "./phaser/textures.js";
