import { SepglowError } from "./error.js";
import { unpack } from "./lzma.js";

export type Functions = Record<string, (...values: number[]) => unknown>;

const decode = ([text, length]: [string, number]) => unpack(atob(text), length);

/** A WebAssembly module that is started when first needed, which spares users an await and a file to serve. */
export class Binary<Exports> {
  #exports?: Exports;
  #starting?: Promise<void>;

  /** @param starter the public function that calls `start()` */
  constructor(
    private readonly packed: [text: string, length: number],
    private readonly starter: string,
    private readonly importsFor: (module: WebAssembly.Module) => WebAssembly.Imports,
  ) {}

  get exports(): Exports {
    if (this.#exports) return this.#exports;
    try {
      const module = new WebAssembly.Module(decode(this.packed));
      return this.#take(new WebAssembly.Instance(module, this.importsFor(module)));
    } catch (error) {
      throw new SepglowError("wasm", `this browser will not start WebAssembly at once: first await ${this.starter}() (${error})`);
    }
  }

  start(): Promise<void> {
    return (this.#starting ??= this.#start());
  }

  async #start(): Promise<void> {
    try {
      if (this.#exports) return;
      const module = await WebAssembly.compile(decode(this.packed));
      const instance = await WebAssembly.instantiate(module, this.importsFor(module));
      if (!this.#exports) this.#take(instance); // Something may have needed it meanwhile.
    } catch (error) {
      this.#starting = undefined;
      throw new SepglowError("wasm", `this browser will not start WebAssembly: a Content Security Policy must allow 'wasm-unsafe-eval' (${error})`);
    }
  }

  #take({ exports }: WebAssembly.Instance): Exports {
    (exports._initialize as () => void)();
    return (this.#exports = exports as Exports);
  }
}
