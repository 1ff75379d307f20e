// A filter's options as properties, for the engines' tweens.
import type { CamelCaseOptions, Offset } from "../look.js";
import type { Style } from "../style.js";
import { hexOf } from "../values.js";
import type { LiveLook } from "./live-look.js";

type Absent = "scale" | "period" | "breatheMin" | "breatheCurve" | "steady" | "glowOffsetFixed" | "bevelAngleFixed" | "strokeInPixels";
type Offsets = "glowOffset" | "innerGlowOffset" | "extrude";

/**
 * One layer's options. An effect that is off reads as 0, and an opaque colour as a number. An offset reads
 * as an object whose `x` and `y` can be set in turn.
 */
export interface Properties extends Required<Omit<CamelCaseOptions, Absent | Offsets>> {
  get glowOffset(): { x: number; y: number };
  set glowOffset(value: Offset);
  get innerGlowOffset(): { x: number; y: number };
  set innerGlowOffset(value: Offset);
  get extrude(): { x: number; y: number };
  set extrude(value: Offset);
}

type Reader = (look: LiveLook, name: string, layer: number) => unknown;

/** The shortest decimal that gives the same float in C, so that 0.3 reads back as 0.3. */
const tidy = (value: number) => Number(value.toPrecision(7));

const number: Reader = ({ style }, name, layer) => tidy(style.get(name, layer).numbers[0]);
const effect: Reader = (look, name, layer) => (look.style.get(name, layer).isSet ? number(look, name, layer) : 0);
const boolean: Reader = (...option) => number(...option) === 1;
const word = (...words: string[]): Reader => (...option) => words[number(...option) as number];
const blend = word("normal", "multiply", "screen", "overlay", "add");

const color: Reader = ({ style }, name, layer) => {
  const { numbers } = style.get(name, layer);
  return numbers[3] === 1 ? parseInt(hexOf(numbers).slice(1, 7), 16) : hexOf(numbers);
};

const rampText = ({ angle, stops }: NonNullable<ReturnType<Style["getRamp"]>>) =>
  (angle === undefined ? "" : `${tidy(angle)}deg, `) + stops.map(({ place, color }) => `${hexOf(color)} ${tidy(100 * place)}%`).join(", ");

const ramp: Reader = ({ style }, name, layer) => {
  const found = style.getRamp(name, layer);
  return found ? rampText(found) : null;
};

const offset: Reader = (look, name, layer) => {
  const read = () => look.style.get(name, layer).numbers.map(tidy);
  const part = (index: number) => ({
    enumerable: true,
    get: () => read()[index],
    set: (value: number) => look.set({ [name]: Object.assign(read(), { [index]: value }) }, layer),
  });
  return Object.defineProperties({}, { x: part(0), y: part(1) });
};

const READERS: Record<keyof Properties, Reader> = {
  glow: effect, glowColor: color, glowRamp: ramp, glowStrength: number, glowIntensity: number, glowAdditive: number, glowSpread: number,
  glowOffset: offset, glowEmission: number, glowSource: word("alpha", "stroke", "color"), glowKernel: word("gaussian", "grid"),
  glowKnockout: number,
  stroke: effect, strokeColor: color, strokeRamp: ramp, strokeShape: word("round", "ring12", "square", "diamond"),
  strokePosition: word("outside", "center", "inside"), strokeHollow: boolean, strokeLive: boolean, strokeSoftness: number, strokeGap: number,
  innerGlow: effect, innerGlowColor: color, innerGlowRamp: ramp, innerGlowStrength: number, innerGlowOffset: offset, innerGlowSpread: number,
  innerGlowBlend: blend,
  fill: ramp, fillBlend: blend,
  bevel: effect, bevelShape: word("smooth", "chisel"), bevelAngle: number, bevelDepth: number, bevelLightColor: color, bevelShadeColor: color,
  bevelLightBlend: blend, bevelShadeBlend: blend,
  extrude: offset, rampShift: number, threshold: number, classic: boolean,
  sprite: word("show", "hide", "knockout"), spriteOpacity: number, rampBox: word("frame", "ink"), tint: color, foreground: color, flash: color,
  filter: word("linear", "nearest"), pixelArt: boolean,
};

/** Gives `object` a property for each option of one layer. */
export function addProperties<T extends object>(object: T, lookOf: (self: T) => LiveLook, layer = 0): T & Properties {
  for (const [name, read] of Object.entries(READERS)) {
    Object.defineProperty(object, name, {
      get() {
        return read(lookOf(this), name, layer);
      },
      set(value) {
        lookOf(this).set({ [name]: value }, layer);
      },
    });
  }
  return object as T & Properties;
}

export function layerOf(look: LiveLook, layer: number): Properties {
  look.style.get("glow", layer); // This throws if there is no such layer.
  return addProperties({}, () => look, layer);
}
