export { type Image, type Pixels, readPixels } from "./cpu/image.js";
export type { Page } from "./cpu/page.js";
export {
  type FieldOptions, Fields, measure, type Measures, type Picture, render, type RenderOptions, type RepaintOptions,
} from "./cpu/picture.js";
export { renderSheet, type Sheet, type SheetFrame, type SheetOptions } from "./cpu/sheet.js";
export { type ErrorCode, SepglowError } from "./error.js";
export type { Frame } from "./frame.js";
export type { Mask, Stack } from "./gl/baked.js";
export { type BakeOptions, Context, type ContextOptions, type LayerOptions } from "./gl/context.js";
export type { Item, StackItem, Target } from "./gl/items.js";
export { Paint, type PaintOptions } from "./gl/paint.js";
export type { Drawing, Filter, Source, Sprite } from "./gl/sources.js";
export { startGl } from "./gl/wasm.js";
export type { Blend, Color, Offset, Options, Ramp } from "./look.js";
export type { Rect } from "./structs.js";
export { type Look, Style } from "./style.js";
export { version } from "./version.js";
export { start } from "./wasm.js";
