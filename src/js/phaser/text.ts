// Styled text, for Phaser 4 and 3.
import * as Phaser from "phaser";
import { warnOnce } from "../error.js";
import { type Loose, wrap } from "../patch.js";
import { type Look, Style } from "../style.js";
import { newTexture } from "./frames.js";
import { BASE, IS_OLD } from "./styled.js";

type Text = Phaser.GameObjects.Text;

const states = new WeakMap<Text, { style: Style; plain: Phaser.Textures.Frame; styled?: Phaser.Textures.Texture }>();

function restyle(text: Text): void {
  const state = states.get(text)!;
  const { canvas, width: realWidth, height: realHeight, style: { resolution }, texture: { manager, key } } = text;
  const frames = [{ name: BASE, width: canvas.width, height: canvas.height, place: { x: 0, y: 0, realWidth, realHeight } }];
  const nearest = state.plain.source.scaleMode === Phaser.Textures.FilterMode.NEAREST;
  const made = newTexture(manager, key, [{ image: canvas, frames, resolution, nearest }], state.style);
  dropStyled(text);
  [state.styled, text.frame] = [made, made.get()];
}

/** Its manager has never known it, and would remove the plain texture, which has the same key. */
const dropStyled = (text: Text) => states.get(text)!.styled?.source.forEach((source) => source.destroy());

function afterUpdate(text: Text, update: () => Text): Text {
  text.frame = states.get(text)!.plain;
  update();
  try {
    restyle(text);
  } catch (error) {
    warnOnce(`a text is drawn plain, because ${(error as Error).message}`);
  }
  return text;
}

/**
 * Gives a Text the look, now and whenever it changes. Its size and place stay the same, and it costs a frame no more than
 * an image does. Gradients span its letters, unless the look has a `rampBox`. A second call replaces the look.
 */
export function styleText<Given extends Text>(text: Given, look: Look): Given {
  const style = new Style(look);
  if (!style.get("ramp-box").isSet) style.set({ rampBox: "ink" });
  style.bounds(1, 1); // This throws if its options contradict each other.
  const earlier = states.get(text);
  earlier?.style.destroy();
  states.set(text, { plain: text.frame, ...earlier, style });
  if (!earlier) {
    wrap(text, "updateText", afterUpdate);
    text.once(Phaser.GameObjects.Events.DESTROY, () => dropStyled(text));
    // Phaser 3 draws a text with no regard for its frame's trim.
    if (IS_OLD) (text as Loose).renderWebGL = (Phaser.GameObjects.Image.prototype as Loose).renderWebGL;
  }
  return text.updateText();
}
