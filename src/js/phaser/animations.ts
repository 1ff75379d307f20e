// A Phaser animation names its texture, so a styled one needs copies.
import * as Phaser from "phaser";
import { type Loose, wrap } from "../patch.js";

type Texture = Phaser.Textures.Texture;

/** For each styled texture, the key of the one that it was made from. */
export const plainKeys = new WeakMap<Texture, string>();

/** The sprites whose styled frame came from an animation's copy. */
const playingCopies = new WeakSet<object>();

/** A sprite that was given a styled texture keeps it when it plays the plain animation. */
function keepStyle({ parent }: Loose, setCurrentFrame: () => unknown, { frame: { texture, name } }: Loose): unknown {
  const styled: Texture = parent.texture;
  const keeps = plainKeys.get(styled) === texture.key && !playingCopies.has(parent) && styled.has(name);
  playingCopies[plainKeys.has(texture) ? "add" : "delete"](parent);
  const result = setCurrentFrame();
  // A listener may have destroyed the sprite, or given it another texture.
  if (keeps && parent.scene && parent.texture === texture) parent.setTexture(styled.key, name);
  return result;
}

/** Copies each animation that shows the plain texture, now or when it is added, until the styled texture is removed. */
export function styleAnimations(styled: Texture): void {
  const { key: newKey, manager: textures } = styled;
  const { anims } = textures.game;
  const copies: string[] = [];
  const copy = (name: string, animation: Phaser.Animations.Animation) => {
    const isPlain = ({ textureKey }: Phaser.Animations.AnimationFrame) => textureKey === plainKeys.get(styled);
    const key = `${newKey}/${name}`;
    if (!animation.frames.some(isPlain) || anims.exists(key)) return;
    const frames = animation.frames.map((frame) => ({ ...frame.toJSON(), key: isPlain(frame) ? newKey : frame.textureKey }));
    copies.push(key);
    anims.create({ ...animation.toJSON(), key, frames });
  };
  for (const [name, animation] of Object.entries((anims as Loose).anims.entries)) copy(name, animation as Phaser.Animations.Animation);
  anims.on(Phaser.Animations.Events.ADD_ANIMATION, copy);
  textures.once(Phaser.Textures.Events.REMOVE_KEY + newKey, () => {
    anims.off(Phaser.Animations.Events.ADD_ANIMATION, copy);
    for (const key of copies) anims.remove(key);
  });
  wrap(Phaser.Animations.AnimationState.prototype, "setCurrentFrame", keepStyle);
}
