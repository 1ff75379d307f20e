// A game in TypeScript. It is only compiled, against the installed package's declarations.
import type Phaser from "phaser";
import { Color, type Container, type Renderer, type Spritesheet, type Texture } from "pixi.js";
import { Context, type Look, type Mask, Paint, render, SepglowError, type Stack, Style } from "sepglow";
import * as forPhaser from "sepglow/phaser";
import * as forPixi from "sepglow/pixi";
import { gold } from "sepglow/styles";

export const looks: Look[] = [gold, new Style(), { glowOffset: [1, 2], "inner-glow-color": 0xff0000 }, [{ stroke: 1 }, { fill: ["red", 0] }]];
// @ts-expect-error a misspelt option
export const misspelt: Look = { glowColr: "red" };

export function plain(gl: WebGLRenderingContext, texture: WebGLTexture, image: HTMLImageElement, to: CanvasRenderingContext2D) {
  const [context, sprite] = [new Context(gl), { texture, textureWidth: 1, textureHeight: 1 }];
  const one: Mask = context.bake(sprite, gold);
  const many: Mask[] = context.bakeLayer([sprite], gold);
  context.bake({ bounds: one.bounds, draw: (target) => context.draw({ mask: many[0], paint: new Paint(gold) }, target) }, gold, { into: one });
  const stack: Stack = context.bakeStack(sprite, gold);
  context.drawStacks({ stack, style: new Style(gold), breath: 0.5 });
  context.draw({ mask: context.flatten([stack], gold)[0] });
  // @ts-expect-error a mask is not a stack
  context.drawStacks({ stack: one });
  render({ width: 1, height: 1, data: new Uint8Array(4) }, { stroke: 0, extrude: { x: 1, y: 2 }, fillBlend: "add" });
  const { canvas, left, top } = render(image, gold);
  to.drawImage(canvas, left, top);
}

export const isLost = (error: unknown) => error instanceof SepglowError && error.code === "lost";

export function pixi(container: Container, sheet: Spritesheet, renderer: Renderer): Texture {
  const filter = new forPixi.StyleFilter(gold, { scaleWithObject: true }).set({ glow: 2 }, 1).prepare(renderer, { glow: 24 });
  [filter.glowColor, filter.glowOffset] = [new Color("red"), container.position];
  filter.layer(1).stroke += filter.glowOffset.x;
  container.filters = [filter];
  forPixi.styleTexture(sheet.textures.hero, gold, renderer);
  return forPixi.styleTexture(forPixi.styleSheet(sheet, gold).textures.hero, gold, { grow: true });
}

export function phaser(scene: Phaser.Scene) {
  forPhaser.styleTexture(scene, "hero", "gold hero", gold);
  forPhaser.styleText(scene.add.text(0, 0, "Hello"), gold).setText("Bye");
  forPhaser.addStyleFilter(scene.add.container(), gold).set({ glow: 2 }).prepare({ glow: 9 }).strokeColor = scene.cameras.main.backgroundColor;
  forPhaser.addStyleFilter(scene.cameras.main, gold, { external: true }).setActive(false);
}
