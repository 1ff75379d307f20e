// The settings as JavaScript, for the npm package.
import { indented, when } from "./code-c.js";
import { layerTexts, styleText } from "./command.js";
import { changesPaint, filterInCode, isOn, isOnePicture } from "./settings.js";
import { SHINE_SECONDS } from "./stage.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** The page's styles hold no quote, backslash or dollar sign. */
const literal = (/** @type {string} */ text) => `\`\n${text}\``;

const SLICED_LAYER = ["slice: { width, height, left: border, top: border, right: border, bottom: border },"];

const SLICED_PICTURE = [
  "slice: {",
  "  width: width + wider, left: border - box.x, right: border + box.x + wider,",
  "  height: height + taller, top: border - box.y, bottom: border + box.y + taller,",
  "},",
];

/** @param {Settings} settings */
function finishedPicture(settings) {
  return [
    'import { render } from "sepglow";',
    "",
    `const look = ${literal(styleText(settings))};`,
    "",
    "// `image` is an <img>, a canvas or an ImageBitmap. The result's corner",
    "// lies at `left`, `top` from the image's.",
    "const { canvas, left, top } = render(image, look);",
    "",
    '// PixiJS: styleTexture(texture, look), from "sepglow/pixi"',
    '// Phaser: styleTexture(scene, key, newKey, look), from "sepglow/phaser"',
  ];
}

/**
 * Drawing in the game's own WebGL context.
 * @param {Settings} settings
 */
function inContext(settings) {
  const { picture, drawn, isLayered } = settings;
  const [show, scale, keep] = [picture.show.value, picture.scale.value, isOn(picture, "keep")];
  const filter = filterInCode(picture);
  const source = filter === "linear" ? "source" : `{ ...source, filter: "${filter}" }`;
  const among = (/** @type {string} */ key) => `[${drawn.map((layer) => isOn(layer, key)).join(", ")}][i]`;
  const options = [
    ...when(isOn(picture, "glow-offset-fixed"), "glowOffsetFixed: true"),
    ...when(isOn(picture, "stroke-in-pixels"), `strokeInPixels: ${drawn.length > 1 ? among("stroke-live") : "true"}`),
    ...when(isOn(picture, "shine"), "rampShift: { glow: shift, stroke: shift, innerGlow: shift }"),
  ];
  const [least, hasColors] = [Number(picture["breathe-min"].value), isOn(picture, "own-colors")];
  const level = `Math.abs(Math.sin((Math.PI * seconds) / ${picture.period.value}))${picture["breathe-curve"].value === "smooth" ? " ** 2" : ""}`;
  const hasPaints = options.length > 0 || hasColors;
  const paintOptions = `{ ${options.join(", ")} }`.replace("{  }", "{}");
  const fields = [
    "mask: masks[i],",
    ...when(hasPaints, `paint: ${hasColors ? "i === 0 ? sprite.paint : " : ""}paints[i],`),
    ...when(isOn(picture, "breathe") && isLayered, `intensity: ${drawn.some((layer) => isOn(layer, "steady")) ? `${among("steady")} ? 1 : ` : ""}breath,`),
    ...(show === "game" ? ["transform: sprite.transform,"] : [`transform: [${scale}, 0, 0, ${scale}, x, y],`]),
    ...when(show === "panels", ...(isLayered ? SLICED_LAYER : SLICED_PICTURE)),
  ];
  return [
    `import { Context${hasPaints ? ", Paint" : ""}${hasColors ? ", Style" : ""} } from "sepglow";`,
    "",
    "// From the top layer down.",
    `const looks = [${(isLayered ? layerTexts(settings) : [styleText(settings)]).map(literal).join(", ")}];`,
    "",
    `// \`source\` is ${isOn(picture, "one-outline") ? "{ bounds, draw(target) }, which draws the letters" : "{ texture, textureWidth, textureHeight }"}.`,
    "const context = new Context(gl);",
    `const masks = looks.map((look) => context.${isLayered ? `bakeLayer(${source}, look${keep ? "" : ", { keep: false }"})` : `bake(${source}, look)`});`,
    ...when(show === "panels" && !isLayered,
      "// The size and the borders of a baked style take in its effects.",
      "const box = masks[0].bounds;",
      "const [wider, taller] = [box.width - source.textureWidth, box.height - source.textureHeight];"),
    ...when(hasPaints, "const paints = looks.map((look) => new Paint(look));"),
    ...when(hasColors,
      "for (const sprite of sprites) {",
      "  sprite.look = new Style(looks[0]).set({ glowColor: sprite.color, strokeColor: sprite.color });",
      "  sprite.paint = new Paint(sprite.look);",
      "}"),
    "",
    "// In each frame:",
    ...when(isOn(picture, "shine"), `const shift = (seconds / ${SHINE_SECONDS}) % 1;`),
    ...when(isOn(picture, "breathe") && isLayered, `const breath = ${least ? `${least} + (1 - ${least}) * ` : ""}${level};`),
    ...when(options.length > 0,
      `const options = (i) => (${paintOptions});`,
      "paints.forEach((paint, i) => paint.replace(looks[i], options(i)));",
      ...when(hasColors, "for (const { paint, look } of sprites) paint.replace(look, options(0));")),
    `const items = ${show === "game" ? "sprites.flatMap((sprite) => " : ""}masks.map((_, i) => ({`,
    ...indented(fields, 2),
    `})).reverse()${show === "game" ? ")" : ""};`,
    "context.draw(items);",
  ];
}

/** @param {Settings} settings */
export function jsCode(settings) {
  const { picture, isLayered } = settings;
  const isStill = isOnePicture(picture) && !(isLayered && changesPaint(picture));
  return (isStill ? finishedPicture(settings) : inContext(settings)).join("\n");
}
