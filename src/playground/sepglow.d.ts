// The part of emscripten's generated sepglow.js that engine.js uses.
export type Argument = number | string | Uint8Array;

export interface Module {
  ccall(name: string, result: "number", types: string[], values: Argument[]): number;
  ccall(name: string, result: "string"): string;
  _malloc(size: number): number;
  _free(address: number): void;
  HEAPU8: Uint8Array<ArrayBuffer>;
  GL: {
    textures: (WebGLTexture | null)[];
    getNewId(table: unknown[]): number;
    registerContext(gl: WebGLRenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
}

export default function load(options: { printErr(line: string): void }): Promise<Module>;
