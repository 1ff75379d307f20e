// The settings as JavaScript, for the npm package.
import { clearNumbers, indented, needsMipmaps, when } from "./code-c.js";
import { styleText } from "./command.js";
import { SHINE_SECONDS, isOn, isOnePicture, needsStack, shining } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** The page's styles hold no quote, backslash or dollar sign. */
const literal = (/** @type {Settings} */ settings) => `\`\n${styleText(settings).replace(/^background .*\n/m, "")}\``;

/** @param {Settings} settings */
function finishedPicture(settings) {
  const { picture } = settings;
  return [
    'import { render } from "sepglow";',
    "",
    `const look = ${literal(settings)};`,
    "",
    "// `image` is an <img>, a canvas or { width, height, data }. The result's",
    "// corner lies at `left`, `top` from the image's.",
    `const { canvas, left, top } = render(image, look${isOn(picture, "opaque") ? `, { background: "#${picture.background.value}" }` : ""});`,
    "",
    '// PixiJS: styleTexture(texture, look), from "sepglow/pixi"',
    '// Phaser: styleTexture(scene, key, newKey, look), from "sepglow/phaser"',
  ];
}

const SLICED_STACK = ["slice: { width, height, left: border, top: border, right: border, bottom: border },"];

const SLICED_PICTURE = [
  "slice: {",
  "  width: width + wider, left: border - box.x, right: border + box.x + wider,",
  "  height: height + taller, top: border - box.y, bottom: border + box.y + taller,",
  "},",
];

/**
 * Starts the library in the game's own WebGL context, and bakes.
 * @param {Settings} settings
 * @param {(source: string) => string} bake
 */
const baking = (settings, bake) => [
  "",
  `// \`source\` is ${isOn(settings.picture, "one-outline") ? "{ bounds, draw(target) }, which draws the letters" : "{ texture, textureWidth, textureHeight }"}.`,
  "const context = new Context(gl);",
  bake(needsMipmaps(settings) ? '{ ...source, filter: "mipmap" }' : "source"),
];

/**
 * @param {Settings} settings
 * @param {string} call
 * @param {string[]} fields of an item, other than its place
 * @param {string[]} sliced makes it a nine-slice
 */
function drawing(settings, call, fields, sliced) {
  const [show, scale] = [settings.picture.show.value, settings.picture.scale.value];
  const place = show === "game" ? "transform: sprite.transform," : scale === "1" ? "x, y," : `transform: [${scale}, 0, 0, ${scale}, x, y],`;
  return [
    ...when(isOn(settings.picture, "opaque"), `gl.clearColor(${clearNumbers(settings).join(", ")});`, "gl.clear(gl.COLOR_BUFFER_BIT);"),
    `context.${call}(${show === "game" ? "sprites.map((sprite) => (" : ""}{`,
    ...indented([...fields, place, ...when(show === "panels", ...sliced)], 2),
    `}${show === "game" ? "))" : ""});`,
  ];
}

/** @param {Settings} settings */
function bakedScene(settings) {
  return [
    'import { Context } from "sepglow";',
    "",
    `const look = ${literal(settings)};`,
    ...baking(settings, (source) => `const mask = context.bake(${source}, look);`),
    ...when(settings.picture.show.value === "panels",
      "// The size and the borders of a finished picture take in its effects.",
      "const box = mask.bounds;",
      "const [wider, taller] = [box.width - source.textureWidth, box.height - source.textureHeight];"),
    "",
    "// In each frame:",
    ...drawing(settings, "draw", ["mask,"], SLICED_PICTURE),
  ];
}

/** @param {Settings} settings */
function liveStack(settings) {
  const [hasColors, breathes] = ["own-colors", "breathe"].map((key) => isOn(settings.picture, key));
  return [
    'import { Context, Style } from "sepglow";',
    "",
    `const style = new Style(${literal(settings)});`,
    ...baking(settings, (source) => `const stack = context.bakeStack(${source}, style);`),
    ...when(hasColors,
      "for (const sprite of sprites) {",
      "  sprite.style = new Style(style).set({ glowColor: sprite.color, strokeColor: sprite.color });",
      "}"),
    "",
    "// In each frame:",
    ...shining(settings).map(({ index, start }) =>
      `${hasColors ? "for (const { style } of sprites) " : ""}style.set({ rampShift: (${start ? `${start} + ` : ""}seconds / ${SHINE_SECONDS}) % 1 }, ${index});`),
    ...when(breathes, "const breath = style.breathAt(seconds);"),
    ...drawing(settings, "drawStacks", ["stack,", hasColors ? "style: sprite.style," : "style,", ...when(breathes, "breath,")], SLICED_STACK),
  ];
}

/** @param {Settings} settings */
export function jsCode(settings) {
  const write = needsStack(settings) ? liveStack : isOnePicture(settings.picture) ? finishedPicture : bakedScene;
  return write(settings).join("\n");
}
