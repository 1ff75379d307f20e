// The passes that a filter has PixiJS draw.
import { Filter, type FilterSystem, Matrix, type RenderSurface, RenderTexture, Sprite, Texture, type UniformGroup } from "pixi.js";

const VERTEX = `
  in vec2 aPosition;
  out vec2 vTextureCoord;
  uniform vec4 uInputSize;
  uniform vec4 uOutputFrame;
  uniform vec4 uOutputTexture;
  void main() {
    vec2 place = (aPosition * uOutputFrame.zw + uOutputFrame.xy) * 2.0 / uOutputTexture.xy - 1.0;
    gl_Position = vec4(place.x, place.y * uOutputTexture.z, 0.0, 1.0);
    vTextureCoord = aPosition * uOutputFrame.zw * uInputSize.zw;
  }`;

/** Where faded children overlap, their alpha is above the container's, and dividing by that would brighten them. */
const UNFADE = `
  in vec2 vTextureCoord;
  out vec4 finalColor;
  uniform sampler2D uTexture;
  uniform float uFade;
  void main() {
    vec4 color = texture(uTexture, vTextureCoord);
    finalColor = color / max(uFade, color.a);
  }`;

let unitSprite: Sprite | undefined;
let unfadeFilter: Filter | undefined;

/** Draws what `input` was before its alpha was multiplied by `fade`. */
export function unfade(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean, fade: number): Filter {
  unfadeFilter ??= Filter.from({ gl: { vertex: VERTEX, fragment: UNFADE }, resources: { fading: { uFade: { value: 1, type: "f32" } } } });
  unfadeFilter.resources.fading.uniforms.uFade = Math.max(fade, 1 / 255);
  system.applyFilter(unfadeFilter, input, output, clear);
  return unfadeFilter;
}

/**
 * Has PixiJS set up a filter's pass into `output`, masks and all, by drawing one clear pixel. Returns the
 * matrix from the input's pixels to clip space, as the vertex shader above works it out.
 */
export function enterOutput(system: FilterSystem, output: RenderSurface, clear: boolean, resolution: number): number[] {
  const { uniforms } = unfade(system, Texture.EMPTY, output, clear, 1).groups[0].getResource(0) as UniformGroup;
  const [[x, y], [width, height, flip]] = [uniforms.uOutputFrame, uniforms.uOutputTexture] as Float32Array[];
  const [across, down] = [2 / width, (2 * flip) / height];
  return [across / resolution, 0, 0, 0, 0, down / resolution, 0, 0, 0, 0, 1, 0, x * across - 1, y * down - flip, 0, 1];
}

/** Where the input's top-left corner lies on the screen. */
export function inputCorner(system: FilterSystem): { x: number; y: number } {
  // For a sprite of one unit at the origin, this matrix holds that place.
  const { tx: x, ty: y } = system.calculateSpriteMatrix(new Matrix(), (unitSprite ??= new Sprite(Texture.WHITE)));
  return { x, y };
}

const spares = new WeakMap<FilterSystem, Map<string, Texture>>();

/** A texture like the input, whose sizes are few: one for each purpose. PixiJS's own pool cannot be imported beside PixiJS 7. */
export function spareLike(system: FilterSystem, { source: { width, height, resolution }, frame }: Texture, purpose: string): Texture {
  if (!spares.has(system)) spares.set(system, new Map());
  const [kept, key] = [spares.get(system)!, [purpose, width, height, resolution].join()];
  if (!kept.has(key)) kept.set(key, RenderTexture.create({ width, height, resolution }));
  const texture = kept.get(key)!;
  texture.frame.copyFrom(frame);
  return texture;
}
