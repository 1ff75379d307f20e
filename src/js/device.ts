// A `sepglow_context` on a WebGL context, made again whenever that has been lost and restored.
import { destroyed } from "./error.js";
import { bindGl, Names } from "./gl.js";
import { type Gl, GlState, watchState } from "./gl-state.js";
import { type Allocate, c, check, finalizers, type Functions, heap, imports, withMemory } from "./wasm.js";

const SKIP_STATE_RESTORE = 1;

/** One `sepglow_context`. Its address becomes 0 when it is freed, and its masks go with it. */
export interface Life {
  address: number;
  names: Names;
}

/** Frees the C side alone. */
function abandon(life: Life): void {
  c().sepglow_abandon(life.address);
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

  #start(allocate: Allocate): Life {
    const names = new Names();
    imports.gl = this.#functions = bindGl(this.gl, names, this.#state);
    const out = allocate(4);
    check((error) => c().js_create(this.restoresState ? 0 : SKIP_STATE_RESTORE, out, error));
    const life = (this.#life = { address: heap.ints[out / 4], names });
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
      return withMemory((allocate) => work(this.#life?.address ? this.#life : this.#start(allocate), allocate));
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
        c().sepglow_destroy(life.address);
        life.address = 0;
      });
    }
    this.#lose();
    this.gl.canvas.removeEventListener("webglcontextlost", this.#lose);
    this.#destroyed = true;
  }
}
