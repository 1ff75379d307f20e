// What a Context bakes, and keeps on the GPU.
import { destroyed, invalid, SepglowError } from "../error.js";
import { readRect, type Rect } from "../structs.js";
import type { Style } from "../style.js";
import { check, create, finalizers, withMemory } from "../wasm.js";
import type { Device, Life } from "./device.js";
import type { Paint } from "./paint.js";
import { gpu } from "./wasm.js";

type Kind = "mask" | "stack";

const freeLater = (kind: Kind, life: Life, address: number) => () => life.address && gpu()[`sepglow_${kind}_destroy`](address);

interface Held<Colors> {
  /** All that one call bakes share it. The last to let go frees it, since there may be a bake in every frame. */
  shared?: { colors: Colors; holders: number };
  /** Keeps a texture that a mask reads from being collected. */
  texture?: WebGLTexture;
}

export class Baked<Colors extends { destroy(): void }> {
  #kind: Kind;
  #device?: Device;
  #life?: Life;
  #address = 0;
  #held: Held<Colors> = {};

  /** @internal */
  constructor(kind: Kind, device: Device) {
    [this.#kind, this.#device] = [kind, device];
  }

  /** True once its WebGL context has been lost, until it is baked again. */
  get lost(): boolean {
    return this.owner().gl.isContextLost() || !this.#life?.address;
  }

  /** Its space is then reused. Destroying its context destroys it too. */
  destroy(): void {
    finalizers.unregister(this);
    if (this.#life) freeLater(this.#kind, this.#life, this.#address)();
    this.hold({});
    this.#device = this.#life = undefined;
  }

  /** @internal What it is drawn with, if an item gives nothing else. */
  get colors(): Colors | undefined {
    return this.#held.shared?.colors;
  }

  /** @internal */
  hold(held: Held<Colors>): void {
    const { shared } = this.#held;
    if (held.shared) held.shared.holders++;
    if (shared && --shared.holders === 0) shared.colors.destroy();
    this.#held = held;
  }

  /** @internal For drawing. */
  address(kind: Kind, device: Device): number {
    this.#check(kind, device);
    if (this.#life?.address) return this.#address;
    throw new SepglowError("lost", `this ${kind} was lost with its WebGL context: upload its texture and bake it again`);
  }

  /** @internal For baking. */
  prepare(kind: Kind, device: Device, life: Life): number {
    this.#check(kind, device);
    if (this.#life !== life) {
      this.#address = create((out, error) => gpu()[`sepglow_${kind}_create`](life.address, out, error));
      this.#life = life;
      finalizers.register(this, freeLater(kind, life, this.#address), this);
    }
    return this.#address;
  }

  /** @internal */
  owner(): Device {
    if (!this.#device || this.#device.destroyed) throw destroyed(this.#kind);
    return this.#device;
  }

  #check(kind: Kind, device: Device): void {
    if (kind !== this.#kind) throw invalid(`this is a ${this.#kind}, where a ${kind} is needed`);
    if (this.owner() !== device) throw invalid(`this ${kind} belongs to another context`);
  }
}

/** A sprite with its effects baked, ready to be drawn any number of times. A Context makes it. */
export class Mask extends Baked<Paint> {
  /** What it covers, effects included, from the sprite's top-left corner. */
  get bounds(): Rect {
    return withMemory((allocate) => {
      const out = allocate(16);
      check((error) => gpu().sepglow_mask_bounds(this.address("mask", this.owner()), this.colors?.address ?? 0, out, error));
      return readRect(out);
    });
  }
}

/** The blurs and distances of all a look's layers, which each draw can paint anew. A Context makes it. */
export class Stack extends Baked<Style> {
  /** Only so that TypeScript takes no mask for a stack. */
  declare private readonly isStack: true;
}
