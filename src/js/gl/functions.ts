// The part of OpenGL ES that the library calls (src/gpu/gl/api.h), on a WebGL context.
import type { Functions } from "../binary.js";
import { finalizers, heap, lastingText, readText } from "../wasm.js";
import type { Gl, GlState } from "./state.js";

const EXTENSIONS = 0x1f03;

/** Those that take only numbers, and differ from WebGL's by a capital letter. */
const PLAIN = [
  "ActiveTexture", "BlendEquation", "BlendEquationSeparate", "BlendFuncSeparate", "CheckFramebufferStatus", "Clear",
  "ClearColor", "DepthFunc", "Disable", "DisableVertexAttribArray", "DrawElements", "Enable", "EnableVertexAttribArray",
  "PixelStorei", "Scissor", "TexParameterf", "Viewport",
];

/** C knows GL objects by number. This numbers ours, and those of the host that C comes across. */
export class Names {
  #numbers = new WeakMap<object, number>();
  #objects = new Map<number, WeakRef<object>>();
  /** Nothing else refers to the objects that C made. */
  #ours = new Set<object>();
  #last = 0;

  of(object: object | null): number {
    if (!object) return 0;
    let name = this.#numbers.get(object);
    if (!name) {
      this.#numbers.set(object, (name = ++this.#last));
      this.#objects.set(name, new WeakRef(object));
      finalizers.register(object, Map.prototype.delete.bind(this.#objects, name));
    }
    return name;
  }

  /** WebGL's object types differ only in name, so this result suits them all. */
  get(name: number): object {
    return this.#objects.get(name)?.deref() ?? null!;
  }

  add(object: object | null): number {
    if (object) this.#ours.add(object);
    return this.of(object);
  }

  remove(name: number): object {
    const object = this.get(name);
    this.#ours.delete(object);
    return object;
  }
}

function writeLog(log: string | null, size: number, address: number): void {
  const { written } = new TextEncoder().encodeInto(log ?? "", heap.bytes.subarray(address, address + size - 1));
  heap.bytes[address + written] = 0;
}

const bytesAt = (address: number, count: number) => heap.bytes.subarray(address, address + count);
const floatsAt = (address: number, count: number) => heap.floats.subarray(address / 4, address / 4 + count);

/** The library only transfers RGBA bytes, in rows with no gaps. */
const pixelsAt = (address: number, width: number, height: number) =>
  address ? bytesAt(address, 4 * width * height) : null;

function objectFunctions(gl: WebGL2RenderingContext, names: Names, arrays: OES_vertex_array_object | null): Functions {
  const generate = (create: () => object | null) => (count: number, address: number) => {
    for (let i = 0; i < count; i++) heap.ints[address / 4 + i] = names.add(create());
  };
  const remove = (destroy: (object: object) => void) => (count: number, address: number) => {
    for (let i = 0; i < count; i++) destroy(names.remove(heap.ints[address / 4 + i]));
  };
  return {
    GenBuffers: generate(() => gl.createBuffer()),
    GenFramebuffers: generate(() => gl.createFramebuffer()),
    GenTextures: generate(() => gl.createTexture()),
    GenVertexArrays: generate(() => (arrays ? arrays.createVertexArrayOES() : gl.createVertexArray())),
    DeleteBuffers: remove((buffer) => gl.deleteBuffer(buffer)),
    DeleteFramebuffers: remove((framebuffer) => gl.deleteFramebuffer(framebuffer)),
    DeleteTextures: remove((texture) => gl.deleteTexture(texture)),
    DeleteVertexArrays: remove((array) => (arrays ? arrays.deleteVertexArrayOES(array) : gl.deleteVertexArray(array))),
    BindBuffer: (target, name) => gl.bindBuffer(target, names.get(name)),
    BindFramebuffer: (target, name) => gl.bindFramebuffer(target, names.get(name)),
    BindSampler: (unit, name) => gl.bindSampler(unit, names.get(name)),
    BindTexture: (target, name) => gl.bindTexture(target, names.get(name)),
    BindVertexArray: (name) => (arrays ? arrays.bindVertexArrayOES(names.get(name)) : gl.bindVertexArray(names.get(name))),
    FramebufferTexture2D: (target, attachment, kind, name, level) =>
      gl.framebufferTexture2D(target, attachment, kind, names.get(name), level),
    BufferData: (target, size, address, usage) =>
      address ? gl.bufferData(target, bytesAt(address, size), usage) : gl.bufferData(target, size, usage),
    TexImage2D: (target, level, inner, width, height, border, format, type, address) =>
      gl.texImage2D(target, level, inner, width, height, border, format, type, pixelsAt(address, width, height)),
    ReadPixels: (x, y, width, height, format, type, address) =>
      gl.readPixels(x, y, width, height, format, type, pixelsAt(address, width, height)),
  };
}

function programFunctions(gl: Gl, names: Names, state: GlState): Functions {
  const locations: WebGLUniformLocation[] = [];
  const location = (index: number) => locations[index] ?? null;
  return {
    CreateProgram: () => names.add(gl.createProgram()),
    CreateShader: (type) => names.add(gl.createShader(type)),
    DeleteProgram: (name) => gl.deleteProgram(names.remove(name)),
    DeleteShader: (name) => gl.deleteShader(names.remove(name)),
    AttachShader: (program, shader) => gl.attachShader(names.get(program), names.get(shader)),
    BindAttribLocation: (program, index, name) => gl.bindAttribLocation(names.get(program), index, readText(name)),
    CompileShader: (name) => gl.compileShader(names.get(name)),
    LinkProgram: (name) => gl.linkProgram(names.get(name)),
    UseProgram: (name) => gl.useProgram(names.get(name)),
    // The library ends each part with a NUL, and passes no lengths.
    ShaderSource: (name, count, parts) =>
      gl.shaderSource(names.get(name), Array.from(heap.ints.subarray(parts / 4, parts / 4 + count), readText).join("")),
    GetProgramiv: (name, what, out) =>
      (heap.ints[out / 4] = what === gl.DELETE_STATUS ? state.isDeleted(names.get(name)) : gl.getProgramParameter(names.get(name), what)),
    GetShaderiv: (name, what, out) => (heap.ints[out / 4] = gl.getShaderParameter(names.get(name), what)),
    GetProgramInfoLog: (name, size, _, out) => writeLog(gl.getProgramInfoLog(names.get(name)), size, out),
    GetShaderInfoLog: (name, size, _, out) => writeLog(gl.getShaderInfoLog(names.get(name)), size, out),
    GetUniformLocation(program, name) {
      const found = gl.getUniformLocation(names.get(program), readText(name));
      return found ? locations.push(found) - 1 : -1;
    },
    Uniform1i: (index, value) => gl.uniform1i(location(index), value),
    Uniform4fv: (index, count, address) => gl.uniform4fv(location(index), floatsAt(address, 4 * count)),
    UniformMatrix4fv: (index, count, _, address) => gl.uniformMatrix4fv(location(index), false, floatsAt(address, 16 * count)),
  };
}

function queryFunctions(gl: Gl, names: Names, state: GlState, strings: Record<number, string>): Functions {
  const numbersOf = (value: unknown): number[] => {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as number[], Number);
    return [typeof value === "object" ? names.of(value) : Number(value)];
  };
  return {
    GetBooleanv: (name, out) => heap.bytes.set(numbersOf(state.parameter(name)), out),
    GetFloatv: (name, out) => heap.floats.set(numbersOf(state.parameter(name)), out / 4),
    GetIntegerv: (name, out) => heap.ints.set(numbersOf(state.parameter(name)), out / 4),
    IsEnabled: (name) => state.isEnabled(name),
    GetTexParameterfv: (_, name, out) => (heap.floats[out / 4] = state.textureParameter(name)),
    GetString: (name) => lastingText(strings[name] ?? gl.getParameter(name) ?? ""),
    GetBufferParameteriv: (target, name, out) => (heap.ints[out / 4] = gl.getBufferParameter(target, name)),
    GetFramebufferAttachmentParameteriv: (target, attachment, name, out) =>
      heap.ints.set(numbersOf(gl.getFramebufferAttachmentParameter(target, attachment, name)), out / 4),
    GetVertexAttribiv: (index, name, out) => heap.ints.set(numbersOf(gl.getVertexAttrib(index, name)), out / 4),
    GetVertexAttribPointerv: (index, name, out) => (heap.ints[out / 4] = gl.getVertexAttribOffset(index, name)),
    GetShaderPrecisionFormat(stage, type, range, precision) {
      const format = gl.getShaderPrecisionFormat(stage, type);
      heap.ints.set([format?.rangeMin ?? 0, format?.rangeMax ?? 0], range / 4);
      heap.ints[precision / 4] = format?.precision ?? 0;
    },
  };
}

/** Enables the extensions that the library can use. Bind again after a lost context. */
export function bindGl(context: Gl, names: Names, state: GlState): Functions {
  const gl = context as WebGL2RenderingContext; // The library calls the later functions only where they exist.
  const second = "bindSampler" in context;
  const extensions = ["EXT_texture_filter_anisotropic"]
    .concat(second ? [] : ["OES_vertex_array_object", "ANGLE_instanced_arrays", "OES_standard_derivatives", "EXT_sRGB", "WEBGL_draw_buffers"])
    .filter((name) => gl.getExtension(name));
  const arrays = second ? null : gl.getExtension("OES_vertex_array_object");
  const instances = second ? null : gl.getExtension("ANGLE_instanced_arrays");
  const drawBuffers = second ? null : gl.getExtension("WEBGL_draw_buffers");
  state.start(arrays, drawBuffers);

  const methods = gl as unknown as Functions;
  const plain = (name: string) => {
    const method = name[0].toLowerCase() + name.slice(1);
    return [name, (...values: number[]) => methods[method](...values)];
  };
  return {
    ...Object.fromEntries(PLAIN.map(plain)),
    ...objectFunctions(gl, names, arrays),
    ...programFunctions(gl, names, state),
    ...queryFunctions(gl, names, state, {
      [gl.VERSION]: second ? "OpenGL ES 3.0 (WebGL 2.0)" : "OpenGL ES 2.0 (WebGL 1.0)",
      [EXTENSIONS]: extensions.map((name) => `GL_${name}`).join(" "),
    }),
    ColorMask: (red, green, blue, alpha) => gl.colorMask(!!red, !!green, !!blue, !!alpha),
    DrawBuffers(count, address) {
      const buffers = Array.from(heap.ints.subarray(address / 4, address / 4 + count));
      return second ? gl.drawBuffers(buffers) : drawBuffers!.drawBuffersWEBGL(buffers);
    },
    DepthMask: (on) => gl.depthMask(!!on),
    VertexAttribPointer: (index, size, type, normalized, stride, offset) =>
      gl.vertexAttribPointer(index, size, type, !!normalized, stride, offset),
    VertexAttribDivisor: (...values: [number, number]) =>
      instances ? instances.vertexAttribDivisorANGLE(...values) : gl.vertexAttribDivisor(...values),
    DrawArraysInstanced: (...values: [number, number, number, number]) =>
      instances ? instances.drawArraysInstancedANGLE(...values) : gl.drawArraysInstanced(...values),
  };
}
