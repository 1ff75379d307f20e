import type { Device, Life } from "./device.js";
import { destroyed, invalid, SepglowError } from "./error.js";
import type { Paint } from "./paint.js";
import { readRect, type Rect } from "./structs.js";
import { type Allocate, c, check, finalizers, heap, withMemory } from "./wasm.js";

const freeLater = (life: Life, address: number) => () => life.address && c().sepglow_mask_destroy(address);

interface Baked {
  /** The masks of one bake share it. The last to let go frees it, since there may be a bake in every frame. */
  shared?: { paint: Paint; holders: number };
  /** Keeps a texture that the mask reads from being collected. */
  texture?: WebGLTexture;
}

/** A sprite with its effects baked, ready to be drawn any number of times. A Context makes it. */
export class Mask {
  #device?: Device;
  #life?: Life;
  #address = 0;
  #baked: Baked = {};

  /** @internal */
  constructor(device: Device) {
    this.#device = device;
  }

  /** True once its WebGL context has been lost, until it is baked again. */
  get lost(): boolean {
    return this.#owner().gl.isContextLost() || !this.#life?.address;
  }

  /** What it covers, effects included, from the sprite's top-left corner. */
  get bounds(): Rect {
    return withMemory((allocate) => {
      const out = allocate(16);
      check((error) => c().sepglow_mask_bounds(this.address(this.#owner()), this.paint?.address ?? 0, out, error));
      return readRect(out);
    });
  }

  /** Its space is then reused. Destroying its context destroys it too. */
  destroy(): void {
    finalizers.unregister(this);
    if (this.#life?.address) c().sepglow_mask_destroy(this.#address);
    this.hold({});
    this.#device = this.#life = undefined;
  }

  /** @internal For an item that gives none. */
  get paint(): Paint | undefined {
    return this.#baked.shared?.paint;
  }

  /** @internal */
  hold(baked: Baked): void {
    const { shared } = this.#baked;
    if (baked.shared) baked.shared.holders++;
    if (shared && --shared.holders === 0) shared.paint.destroy();
    this.#baked = baked;
  }

  /** @internal For drawing. */
  address(device: Device): number {
    this.#checkOwner(device);
    if (this.#life?.address) return this.#address;
    throw new SepglowError("lost", "this mask was lost with its WebGL context: upload its texture and bake it again");
  }

  /** @internal For baking. */
  prepare(device: Device, life: Life, allocate: Allocate): number {
    this.#checkOwner(device);
    if (this.#life !== life) {
      const out = allocate(4);
      check((error) => c().sepglow_mask_create(life.address, out, error));
      [this.#life, this.#address] = [life, heap.ints[out / 4]];
      finalizers.register(this, freeLater(life, this.#address), this);
    }
    return this.#address;
  }

  #owner(): Device {
    if (!this.#device || this.#device.destroyed) throw destroyed("mask");
    return this.#device;
  }

  #checkOwner(device: Device): void {
    if (this.#owner() !== device) throw invalid("this mask belongs to another context");
  }
}
