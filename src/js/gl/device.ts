// A `sepglow_context` on a WebGL context, made again whenever that has been lost and restored.
import type { Functions } from "../binary.js";
import { destroyed } from "../error.js";
import { type Allocate, create, finalizers, withMemory } from "../wasm.js";
import { bindGl, Names } from "./functions.js";
import { type Gl, GlState, watchState } from "./state.js";
import { gpu, imports } from "./wasm.js";

const SKIP_STATE_RESTORE = 1;

/** One `sepglow_context`. Its address becomes 0 when it is freed, and its masks and stacks go with it. */
export interface Life {
  address: number;
  names: Names;
}

/** Frees the C side alone. */
function abandon(life: Life): void {
  gpu().sepglow_abandon(life.address);
  life.address = 0;
}

export class Device {
  #life?: Life;
  #functions?: Functions;
  #state: GlState;
  #destroyed = false;

  constructor(
    readonly gl: Gl,
    readonly restoresState: boolean,
  ) {
    this.#state = restoresState ? watchState(gl) : new GlState(gl);
    gl.canvas.addEventListener("webglcontextlost", this.#lose);
  }

  #lose = () => {
    if (this.#life) abandon(this.#life);
  };

  #start(): Life {
    const names = new Names();
    imports.gl = this.#functions = bindGl(this.gl, names, this.#state);
    const address = create((out, error) => gpu().js_create(this.restoresState ? 0 : SKIP_STATE_RESTORE, out, error));
    const life = (this.#life = { address, names });
    finalizers.register(this, abandon.bind(null, life));
    return life;
  }

  /** While the context is lost this does nothing, as WebGL's own calls do, and returns undefined. */
  run<T>(work: (life: Life, allocate: Allocate) => T): T | undefined {
    if (this.#destroyed) throw destroyed("context");
    if (this.gl.isContextLost()) return undefined;
    const outer = imports.gl; // A drawing's callback may use another context.
    try {
      imports.gl = this.#functions;
      return withMemory((allocate) => work(this.#life?.address ? this.#life : this.#start(), allocate));
    } catch (error) {
      if (this.gl.isContextLost()) return undefined;
      throw error;
    } finally {
      imports.gl = outer;
    }
  }

  get destroyed(): boolean {
    return this.#destroyed;
  }

  destroy(): void {
    if (this.#life?.address) {
      this.run((life) => {
        gpu().sepglow_destroy(life.address);
        life.address = 0;
      });
    }
    this.#lose();
    this.gl.canvas.removeEventListener("webglcontextlost", this.#lose);
    this.#destroyed = true;
  }
}
