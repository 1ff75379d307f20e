import { SepglowError } from "./error.js";

export type Functions = Record<string, (...values: number[]) => unknown>;

function decode(hexadecimal: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(hexadecimal.length / 2);
  const digit = (at: number) => hexadecimal.charCodeAt(at) % 39 - 9; // "0" to "9", and "a" to "f"
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return bytes;
}

/** A WebAssembly module that is started when first needed, which spares users an await and a file to serve. */
export class Binary<Exports> {
  #exports?: Exports;
  #starting?: Promise<void>;

  /** @param starter the public function that calls `start()` */
  constructor(
    private readonly hexadecimal: string,
    private readonly starter: string,
    private readonly importsFor: (module: WebAssembly.Module) => WebAssembly.Imports,
  ) {}

  get exports(): Exports {
    if (this.#exports) return this.#exports;
    try {
      const module = new WebAssembly.Module(decode(this.hexadecimal));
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
      const module = await WebAssembly.compile(decode(this.hexadecimal));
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
