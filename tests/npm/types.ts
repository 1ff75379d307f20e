// A game in TypeScript. It is only compiled, against the installed package's declarations.
import type Phaser from "phaser";
import type { Container, Spritesheet, Texture } from "pixi.js";
import { Context, type Look, type Mask, Paint, render, SepglowError, Style } from "sepglow";
import * as forPhaser from "sepglow/phaser";
import * as forPixi from "sepglow/pixi";
import { gold } from "sepglow/styles";

export const looks: Look[] = [gold, new Style(), { glowOffset: [1, 2], "inner-glow-color": 0xff0000 }, [{ stroke: 1 }, { fill: ["red", 0] }]];
// @ts-expect-error a misspelt option
export const misspelt: Look = { glowColour: "red" };

export function plain(gl: WebGLRenderingContext, texture: WebGLTexture, image: HTMLImageElement, to: CanvasRenderingContext2D) {
  const [context, sprite] = [new Context(gl), { texture, textureWidth: 1, textureHeight: 1 }];
  const one: Mask = context.bake(sprite, gold);
  const many: Mask[] = context.bakeLayer([sprite], gold);
  context.bake({ bounds: one.bounds, draw: (target) => context.draw({ mask: many[0], paint: new Paint(gold) }, target) }, gold, { into: one });
  const { canvas, left, top } = render(image, gold);
  to.drawImage(canvas, left, top);
}

export const isLost = (error: unknown) => error instanceof SepglowError && error.code === "lost";

export function pixi(container: Container, sheet: Spritesheet): Texture {
  container.filters = [new forPixi.StyleFilter(gold).set({ glow: 2 }, 1)];
  return forPixi.styleTexture(forPixi.styleSheet(sheet, gold).textures.hero, gold);
}

export function phaser(scene: Phaser.Scene) {
  forPhaser.styleTexture(scene, "hero", "gold hero", gold);
  forPhaser.addStyleFilter(scene.add.text(0, 0, "Hello"), gold).set({ glow: 2 });
  forPhaser.addStyleFilter(scene.cameras.main, gold, { external: true }).setActive(false);
}
