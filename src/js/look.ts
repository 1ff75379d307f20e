// The options of a look, as an object.

/** A `Color` of PixiJS, Phaser or three.js, or `r`, `g` and `b` from 0 to 255. */
export type ColorObject =
  | { toHexa(): string }
  | { redGL: number; greenGL: number; blueGL: number; alphaGL: number }
  | { getHex(): number }
  | { r: number; g: number; b: number; a?: number };
/** `0xffcc00`, text such as `"gold"`, `"#fc08"` or `"rgba(255, 204, 0, 0.5)"`, or an engine's colour. */
export type Color = number | string | ColorObject;
/** A colour may also be red, green, blue and perhaps alpha, from 0 to 1. */
export type ColorOrParts = Color | readonly number[] | Float32Array;
/** One colour, a list of them, or text such as `"90deg, red, gold 30%, blue"`. */
export type Ramp = Color | readonly Color[];
export type Offset = readonly [x: number, y: number] | { x: number; y: number } | string;
export type Blend = "normal" | "multiply" | "screen" | "overlay" | "add";

/** The options of `sepglow render` that shape a picture. Lengths are in the sprite's pixels. */
export interface CamelCaseOptions {
  /** The radius of a glow. With a dark colour and an offset it is a drop shadow. */
  glow?: number;
  glowColor?: ColorOrParts;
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
  /** On a stack, the offset is in the target's space, so that shadows fall the same way as sprites turn. */
  glowOffsetFixed?: boolean;
  /** Multiplies the glow's light, for a float framebuffer and a bloom pass: 0 to 64. */
  glowEmission?: number;
  glowSource?: "alpha" | "stroke" | "color";
  glowKernel?: "gaussian" | "grid";
  /** The sprite's alpha at which it hides all of the glow. */
  glowKnockout?: number;

  /** The width of an outline. */
  stroke?: number;
  strokeColor?: ColorOrParts;
  strokeRamp?: Ramp;
  strokeShape?: "round" | "ring12" | "square" | "diamond";
  strokePosition?: "outside" | "center" | "inside";
  /** By default a round stroke leaves out the part under the sprite, which would show through translucent art. */
  strokeHollow?: boolean;
  /** Bakes distances, so that the edge stays sharp at any zoom. */
  strokeLive?: boolean;
  strokeSoftness?: number;
  strokeGap?: number;
  /** On a stack, the stroke's lengths are in pixels of the target. */
  strokeInPixels?: boolean;

  /** The radius of a glow inside the sprite. With an offset it is an inner shadow. */
  innerGlow?: number;
  innerGlowColor?: ColorOrParts;
  innerGlowRamp?: Ramp;
  innerGlowStrength?: number;
  innerGlowOffset?: Offset;
  /** Shrinks the shape before it is blurred, as Photoshop's choke does. */
  innerGlowSpread?: number;
  innerGlowBlend?: Blend;

  /** Paints the sprite's face. */
  fill?: Ramp;
  fillBlend?: Blend;

  /** How far the slope reaches in from the edge. */
  bevel?: number;
  bevelShape?: "smooth" | "chisel";
  /** Where the light comes from, in degrees: 0 is above and 90 to the right. */
  bevelAngle?: number;
  /** On a stack, the light stays in place as sprites turn. */
  bevelAngleFixed?: boolean;
  bevelDepth?: number;
  bevelLightColor?: ColorOrParts;
  bevelShadeColor?: ColorOrParts;
  bevelLightBlend?: Blend;
  bevelShadeBlend?: Blend;

  /** Sweeps the shape before this layer's glow and stroke are made from it: a solid side, or a long shadow. */
  extrude?: Offset;
  /** Slides this layer's gradients along. Positions past 1 start again at 0. */
  rampShift?: number;
  /** This layer's glow does not breathe. */
  steady?: boolean;

  /** The alpha at which the sprite's shape starts, for a stroke or a spread. By default it is half its greatest alpha. */
  threshold?: number;
  classic?: boolean;

  // These concern the whole picture, in whichever layer they stand.
  sprite?: "show" | "hide" | "knockout";
  /** From 0 to 1. It fades the sprite's own colours, but not its effects, as Photoshop's Fill does. */
  spriteOpacity?: number;
  /** What gradients span: the sprite's frame, or only the part of it that is not clear. */
  rampBox?: "frame" | "ink";
  tint?: ColorOrParts;
  foreground?: ColorOrParts;
  flash?: ColorOrParts;
  /** Pixels of the result to a pixel of the sprite, from 1 to 64. */
  scale?: number;
  filter?: "linear" | "nearest";
  pixelArt?: boolean;
  /** These three shape `Style.breathAt()`. The period is in seconds. */
  period?: number;
  breatheMin?: number;
  breatheCurve?: "classic" | "smooth";
}

type Hyphenated<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Hyphenated<Rest>}`
  : Name;

type BothSpellings = CamelCaseOptions & { [Name in keyof CamelCaseOptions as Hyphenated<Name>]: CamelCaseOptions[Name] };

/** One layer. A name is as in a style file, `"glow-color"`, or in camel case, `glowColor`. Null takes an option out. */
export type Options = { [Name in keyof BothSpellings]?: BothSpellings[Name] | null };
