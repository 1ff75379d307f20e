// The options of a look, as an object.

/** `0xffcc00`, or text such as `"gold"`, `"#fc08"` or `"rgba(255, 204, 0, 0.5)"`. */
export type Color = number | string;
/** One colour, a list of them, or text such as `"90deg, red, gold 30%, blue"`. */
export type Ramp = Color | readonly Color[];
export type Offset = readonly [x: number, y: number] | string;

/** The options of `sepglow render` that shape a picture. Lengths are in the sprite's pixels. */
export interface CamelCaseOptions {
  /** The radius of a glow. With a dark colour and an offset it is a drop shadow. */
  glow?: number;
  glowColor?: Color;
  glowRamp?: Ramp;
  /** At the default, 2, a straight edge just reaches full colour. */
  glowStrength?: number;
  /** From 0 to 1. It fades the glow. */
  glowIntensity?: number;
  /** From 0, which covers the background, to 1, which only adds light. */
  glowAdditive?: number;
  /** Grows the shape before it is blurred, or below 0 shrinks it. */
  glowSpread?: number;
  glowOffset?: Offset;
  glowSource?: "alpha" | "stroke" | "color";
  glowKernel?: "gaussian" | "grid";
  /** The sprite's alpha at which it hides all of the glow. */
  glowKnockout?: number;

  /** The width of an outline. */
  stroke?: number;
  strokeColor?: Color;
  strokeRamp?: Ramp;
  strokeShape?: "round" | "ring12" | "square" | "diamond";
  strokePosition?: "outside" | "center" | "inside";
  /** Leaves out the part under the sprite, which would show through translucent art. */
  strokeHollow?: boolean;
  /** Bakes distances, so that the edge stays sharp at any zoom. */
  strokeLive?: boolean;
  strokeSoftness?: number;
  strokeGap?: number;

  /** The radius of a glow inside the sprite. With an offset it is an inner shadow. */
  innerGlow?: number;
  innerGlowColor?: Color;
  innerGlowRamp?: Ramp;
  innerGlowStrength?: number;
  innerGlowOffset?: Offset;

  /** Paints the sprite's face. */
  fill?: Ramp;

  /** How far the slope reaches in from the edge. */
  bevel?: number;
  bevelShape?: "smooth" | "chisel";
  /** Where the light comes from, in degrees: 0 is above and 90 to the right. */
  bevelAngle?: number;
  bevelDepth?: number;
  bevelLightColor?: Color;
  bevelShadeColor?: Color;

  /** The alpha at which the sprite's shape starts, for a stroke or a spread. */
  threshold?: number;
  classic?: boolean;

  // These concern the whole picture, in whichever layer they stand.
  sprite?: "show" | "hide" | "knockout";
  tint?: Color;
  foreground?: Color;
  flash?: Color;
  /** Pixels of the result to a pixel of the sprite, from 1 to 64. */
  scale?: number;
  filter?: "linear" | "nearest";
  pixelArt?: boolean;
}

type Hyphenated<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Hyphenated<Rest>}`
  : Name;

/** One layer. A name is as in a style file, `"glow-color"`, or in camel case, `glowColor`. */
export type Options = CamelCaseOptions & { [Name in keyof CamelCaseOptions as Hyphenated<Name>]: CamelCaseOptions[Name] };
