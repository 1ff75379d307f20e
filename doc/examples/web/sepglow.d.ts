// The part of emscripten's generated sepglow.js that engine.js uses.
export interface Module {
  ccall(name: string, result: "number", types: string[], values: (number | string)[]): number;
  ccall(name: string, result: "string"): string;
  GL: {
    textures: (WebGLTexture | null)[];
    getNewId(table: unknown[]): number;
    registerContext(gl: WebGLRenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
}

export default function load(): Promise<Module>;
