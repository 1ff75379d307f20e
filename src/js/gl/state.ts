// Knows a context's state without asking for it.
//
// The library reads the state that it is about to change, and puts it back. But many of WebGL's
// queries wait for the GPU process, which can take a millisecond each. So this wraps the context's
// setters, and remembers what was last set. A value that has not been seen is asked for once.

export type Gl = WebGLRenderingContext | WebGL2RenderingContext;

// WebGL 1 has some of these only by extension, with the same numbers.
const SAMPLER_BINDING = 0x8919;
const VERTEX_ARRAY_BINDING = 0x85b5;
const [READ_FRAMEBUFFER, DRAW_FRAMEBUFFER, READ_FRAMEBUFFER_BINDING] = [0x8ca8, 0x8ca9, 0x8caa];
const [DRAW_BUFFER0, DRAW_BUFFER15] = [0x8825, 0x8834];
const BUFFER_BINDINGS: Record<number, number> = {
  0x8892: 0x8894, // ARRAY_BUFFER
  0x88eb: 0x88ed, // PIXEL_PACK_BUFFER
  0x88ec: 0x88ef, // PIXEL_UNPACK_BUFFER
};

/** An enum has 16 bits, so the texture unit fits above it. */
const onUnit = (name: number, unit: number) => name + (unit << 16);

type Listeners = Record<string, (...values: never[]) => unknown>;

const wrappers = new WeakSet<object>();

/** Calls each listener after the method of its name, if the object has that. */
function listen(object: object, listeners: Listeners): void {
  const methods = object as Record<string, ((...values: never[]) => void) | undefined>;
  for (const [name, listener] of Object.entries(listeners)) {
    const method = methods[name];
    if (!method || wrappers.has(method)) continue;
    methods[name] = (...values) => {
      method.apply(object, values);
      listener(...values);
    };
    wrappers.add(methods[name]);
  }
}

/** Asks the context each time. */
export class GlState {
  constructor(protected readonly gl: Gl) {}

  parameter(name: number): unknown {
    return this.gl.getParameter(name);
  }

  isEnabled(name: number): boolean {
    return this.gl.isEnabled(name);
  }

  /** Of the bound 2D texture. */
  textureParameter(name: number): number {
    return this.gl.getTexParameter(this.gl.TEXTURE_2D, name);
  }

  isDeleted(program: WebGLProgram): boolean {
    return this.gl.getProgramParameter(program, this.gl.DELETE_STATUS);
  }

  /** Call it on a new or restored context, with the extensions that it has. */
  start(_vertexArrays: OES_vertex_array_object | null, _drawBuffers: WEBGL_draw_buffers | null): void {}
}

class WatchedState extends GlState {
  #values = new Map<number, unknown>();
  /** The state that belongs to a texture or a framebuffer. */
  #objects = new WeakMap<object, Map<number, number>>();
  #deleted = new WeakMap<WebGLProgram, boolean>();

  /** After a lost context an engine may have replaced some methods, so this wraps them anew. */
  override start(vertexArrays: OES_vertex_array_object | null, drawBuffers: WEBGL_draw_buffers | null): void {
    const [gl, values] = [this.gl, this.#values];
    values.clear();
    this.#objects = new WeakMap();
    const setter = (name: number) => (value: unknown) => values.set(name, value);
    const listSetter = (name: number) => (...list: unknown[]) => values.set(name, list);
    const blendFuncSeparate = (source: number, target: number, sourceAlpha: number, targetAlpha: number) =>
      values.set(gl.BLEND_SRC_RGB, source).set(gl.BLEND_DST_RGB, target)
        .set(gl.BLEND_SRC_ALPHA, sourceAlpha).set(gl.BLEND_DST_ALPHA, targetAlpha);
    const blendEquationSeparate = (color: number, alpha: number) =>
      values.set(gl.BLEND_EQUATION_RGB, color).set(gl.BLEND_EQUATION_ALPHA, alpha);
    const texParameter = (target: number, name: number, value: number) =>
      target === gl.TEXTURE_2D && this.#ofBound(gl.TEXTURE_BINDING_2D).set(name, value);
    const drawTo = (buffers: number[]) => {
      const known = this.#ofBound(gl.FRAMEBUFFER_BINDING);
      for (let name = DRAW_BUFFER0; name <= DRAW_BUFFER15; name++) known.set(name, buffers[name - DRAW_BUFFER0] ?? gl.NONE);
    };

    listen(gl, {
      enable: (name: number) => values.set(name, true),
      disable: (name: number) => values.set(name, false),
      pixelStorei: (name: number, value: unknown) => values.set(name, value),
      activeTexture: setter(gl.ACTIVE_TEXTURE),
      depthFunc: setter(gl.DEPTH_FUNC),
      depthMask: setter(gl.DEPTH_WRITEMASK),
      useProgram: setter(gl.CURRENT_PROGRAM),
      bindVertexArray: setter(VERTEX_ARRAY_BINDING),
      clearColor: listSetter(gl.COLOR_CLEAR_VALUE),
      colorMask: listSetter(gl.COLOR_WRITEMASK),
      scissor: listSetter(gl.SCISSOR_BOX),
      viewport: listSetter(gl.VIEWPORT),
      blendFuncSeparate,
      blendFunc: (source: number, target: number) => blendFuncSeparate(source, target, source, target),
      blendEquationSeparate,
      blendEquation: (equation: number) => blendEquationSeparate(equation, equation),
      texParameterf: texParameter,
      texParameteri: texParameter,
      bindBuffer: (target: number, buffer: unknown) => target in BUFFER_BINDINGS && values.set(BUFFER_BINDINGS[target], buffer),
      bindTexture: (target: number, texture: unknown) =>
        target === gl.TEXTURE_2D && values.set(this.#key(gl.TEXTURE_BINDING_2D), texture),
      bindSampler: (unit: number, sampler: unknown) => values.set(onUnit(SAMPLER_BINDING, unit), sampler),
      bindFramebuffer: (target: number, framebuffer: unknown) => {
        if (target !== READ_FRAMEBUFFER) values.set(gl.FRAMEBUFFER_BINDING, framebuffer);
        if (target !== DRAW_FRAMEBUFFER) values.set(READ_FRAMEBUFFER_BINDING, framebuffer);
      },
      drawBuffers: drawTo,
      deleteProgram: (program: WebGLProgram | null) => program && this.#deleted.set(program, true),
      deleteBuffer: this.#forget,
      deleteFramebuffer: this.#forget,
      deleteSampler: this.#forget,
      deleteTexture: this.#forget,
      deleteVertexArray: this.#forget,
    });
    listen(vertexArrays ?? {}, { bindVertexArrayOES: setter(VERTEX_ARRAY_BINDING), deleteVertexArrayOES: this.#forget });
    listen(drawBuffers ?? {}, { drawBuffersWEBGL: drawTo });
  }

  override parameter(name: number): unknown {
    // This one belongs to the vertex array, and is read only where the library has none of its own.
    if (name === this.gl.ELEMENT_ARRAY_BUFFER_BINDING) return super.parameter(name);
    const key = this.#key(name);
    const known: Map<number, unknown> = name >= DRAW_BUFFER0 && name <= DRAW_BUFFER15 ? this.#ofBound(this.gl.FRAMEBUFFER_BINDING) : this.#values;
    if (!known.has(key)) known.set(key, super.parameter(name));
    return known.get(key);
  }

  override isEnabled(name: number): boolean {
    if (!this.#values.has(name)) this.#values.set(name, super.isEnabled(name));
    return this.#values.get(name) as boolean;
  }

  override textureParameter(name: number): number {
    const known = this.#ofBound(this.gl.TEXTURE_BINDING_2D);
    if (!known.has(name)) known.set(name, super.textureParameter(name));
    return known.get(name)!;
  }

  override isDeleted(program: WebGLProgram): boolean {
    if (!this.#deleted.has(program)) this.#deleted.set(program, super.isDeleted(program));
    return this.#deleted.get(program)!;
  }

  #key(name: number): number {
    const { gl } = this;
    if (name !== gl.TEXTURE_BINDING_2D && name !== SAMPLER_BINDING) return name;
    return onUnit(name, (this.parameter(gl.ACTIVE_TEXTURE) as number) - gl.TEXTURE0);
  }

  #ofBound(binding: number): Map<number, number> {
    const object = (this.parameter(binding) as object | null) ?? this.gl;
    if (!this.#objects.has(object)) this.#objects.set(object, new Map());
    return this.#objects.get(object)!;
  }

  /** Deleting an object unbinds it. */
  #forget = (object: unknown) => {
    for (const [key, value] of this.#values) if (value === object) this.#values.set(key, null);
  };
}

const watched = new WeakMap<Gl, GlState>();

/** A context is wrapped once, and stays so. */
export function watchState(gl: Gl): GlState {
  if (!watched.has(gl)) watched.set(gl, new WatchedState(gl));
  return watched.get(gl)!;
}
