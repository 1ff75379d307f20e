// The settings as JavaScript, for the npm package.
import { clearColor, indented, needsMipmaps, needsStack, shining, when } from "./code-c.js";
import { styleText } from "./command.js";
import { SHINE_SECONDS, isOn } from "./settings.js";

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

/**
 * Drawing in the game's own WebGL context.
 * @param {Settings} settings
 */
function liveStack(settings) {
  const { picture } = settings;
  const [show, scale, hasColors] = [picture.show.value, picture.scale.value, isOn(picture, "own-colors")];
  const travel = shining(settings).map(({ index, start }) =>
    `${hasColors ? "for (const { style } of sprites) " : ""}style.set({ rampShift: (${start ? `${start} + ` : ""}seconds / ${SHINE_SECONDS}) % 1 }, ${index});`);
  const fields = [
    "stack,",
    hasColors ? "style: sprite.style," : "style,",
    ...when(isOn(picture, "breathe"), "breath,"),
    show === "game" ? "transform: sprite.transform," : `transform: [${scale}, 0, 0, ${scale}, x, y],`,
    ...when(show === "panels", "slice: { width, height, left: border, top: border, right: border, bottom: border },"),
  ];
  return [
    'import { Context, Style } from "sepglow";',
    "",
    `const style = new Style(${literal(settings)});`,
    "",
    `// \`source\` is ${isOn(picture, "one-outline") ? "{ bounds, draw(target) }, which draws the letters" : "{ texture, textureWidth, textureHeight }"}.`,
    "const context = new Context(gl);",
    `const stack = context.bakeStack(${needsMipmaps(settings) ? '{ ...source, filter: "mipmap" }' : "source"}, style);`,
    ...when(hasColors,
      "for (const sprite of sprites) {",
      "  sprite.style = new Style(style).set({ glowColor: sprite.color, strokeColor: sprite.color });",
      "}"),
    "",
    "// In each frame:",
    ...travel,
    ...when(isOn(picture, "breathe"), "const breath = style.breathAt(seconds);"),
    ...when(isOn(picture, "opaque"), `gl.clearColor(${clearColor(settings).join(", ")});`, "gl.clear(gl.COLOR_BUFFER_BIT);"),
    `context.drawStacks(${show === "game" ? "sprites.map((sprite) => (" : "["}{`,
    ...indented(fields, 2),
    `}${show === "game" ? "))" : "]"});`,
  ];
}

/** @param {Settings} settings */
export const jsCode = (settings) => (needsStack(settings) ? liveStack(settings) : finishedPicture(settings)).join("\n");
