// What the modules for Phaser share.
import * as Phaser from "phaser";
import type { Margins } from "../cpu/sheet.js";
import type { Loose } from "../patch.js";

export const IS_OLD = parseInt(Phaser.VERSION) < 4;
/** The frame that covers a whole image. */
export const BASE = "__BASE";

/** What a styled frame has under the key STYLED. */
export interface Styled {
  frame: Phaser.Textures.Frame;
  /** How far its effects reach past its art. It is absent if the frame has grown to hold them. */
  margins?: Margins;
  /** The pixels that it has to a unit. */
  detail: number;
}

export const STYLED = Symbol("styled");
export const styledOf = (frame?: Phaser.Textures.Frame): Styled | undefined => (frame as Loose)?.[STYLED];
