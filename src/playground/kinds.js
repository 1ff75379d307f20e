// The kinds of value that a setting can have. Each is held as text, as the command takes it.

/**
 * @typedef {object} Kind
 * @property {"flag" | "number" | "offset" | "color" | "choice" | "ramp" | "text"} type
 * @property {string} wanted completes "it takes ..."
 * @property {(text: string) => boolean} accepts
 * @property {(field: string, text: string) => string[]} code sets a field in C
 * @property {number[]} [range] the least, the most, and the step
 * @property {string[]} [words]
 * @property {boolean} [isLength]
 */

/** @type {Kind["code"]} */
const assign = (field, text) => [`${field} = ${text};`];

/** @type {Kind} */
export const flag = { type: "flag", wanted: "0 or 1", accepts: (text) => /^[01]$/.test(text), code: assign };

/**
 * @param {number} least
 * @param {number} most
 * @param {number} step
 * @returns {Kind}
 */
export function number(least, most, step) {
  return {
    type: "number",
    range: [least, most, step],
    wanted: `a number from ${least} to ${most}`,
    // A leading zero would be octal in C.
    accepts: (text) => /^-?(0|[1-9]\d*)(\.\d{1,6})?$/.test(text) && least <= Number(text) && Number(text) <= most,
    code: (field, text) => assign(field, text.includes(".") ? `${text}f` : text),
  };
}

/** @type {(most: number, step: number) => Kind} */
export const length = (most, step) => ({ ...number(0, most, step), isLength: true });

/**
 * @param {number} most
 * @returns {Kind}
 */
export function offset(most) {
  const axis = number(-most, most, 1);
  return {
    ...axis,
    type: "offset",
    isLength: true,
    wanted: `X,Y, each ${axis.wanted}`,
    accepts: (text) => text.split(",").length === 2 && text.split(",").every(axis.accepts),
    code: (field, text) => text.split(",").flatMap((part, i) => axis.code(`${field}_${"xy"[i]}`, part)),
  };
}

/** @param {string} text rrggbb or rrggbbaa */
export function rgbaOf(text) {
  return [0, 2, 4, 6].map((at) => parseInt(text.slice(at, at + 2) || "ff", 16) / 255);
}

/** @param {string} text */
const colorInC = (text) => `{${rgbaOf(text).map((part) => (part % 1 ? `${part.toFixed(3)}f` : part)).join(", ")}}`;

/**
 * @param {boolean} hasOpacity
 * @returns {Kind}
 */
export function color(hasOpacity) {
  return {
    type: "color",
    range: hasOpacity ? [0, 100, 1] : undefined,
    wanted: `a colour, as rrggbb${hasOpacity ? " or rrggbbaa" : ""}`,
    accepts: (text) => /^[0-9a-f]+$/i.test(text) && (text.length === 6 || (hasOpacity && text.length === 8)),
    code: (field, text) => assign(field, `(sepglow_color)${colorInC(text)}`),
  };
}

/**
 * @param {string} prefix of its constants in C, such as SHAPE
 * @param {...string} words
 * @returns {Kind}
 */
export function choice(prefix, ...words) {
  return {
    type: "choice",
    words,
    wanted: `one of ${words.join(", ")}`,
    accepts: (text) => words.includes(text),
    code: (field, text) => assign(field, `SEPGLOW_${prefix}_${text.toUpperCase()}`),
  };
}

/**
 * @param {number} longest
 * @returns {Kind}
 */
export function text(longest) {
  return {
    type: "text",
    range: [0, longest, 1],
    wanted: `up to ${longest} characters`,
    accepts: (typed) => typed.length <= longest,
    code: () => [],
  };
}

/** The ways that a ramp can run, and how each starts its value. */
export const DIRECTIONS = { across: "", down: "180deg,", right: "90deg,", diagonal: "135deg," };

/** @param {string} value of a ramp that is on */
export function partsOfRamp(value) {
  const colors = value.split(",").slice(-3);
  return { start: value.slice(0, -colors.join().length), colors };
}

/**
 * Three colours, evenly spaced; or empty for none.
 * @type {Kind}
 */
export const ramp = {
  type: "ramp",
  wanted: "three colours, as rrggbb,rrggbb,rrggbb, perhaps after 90deg, 135deg or 180deg",
  accepts(value) {
    const { start, colors } = partsOfRamp(value);
    return !value || (Object.values(DIRECTIONS).includes(start) && colors.length === 3 && colors.every(color(false).accepts));
  },
  code(field, value) {
    const [name, { start, colors }] = [field.split(".")[1], partsOfRamp(value)];
    return [
      `sepglow_ramp ${name};`,
      `sepglow_ramp_init(&${name}, sizeof ${name});`,
      `${name}.stop_count = 3;`,
      ...colors.map((stop, i) => `${name}.stops[${i}] = (sepglow_stop){${["0", "0.5f", "1"][i]}, ${colorInC(stop)}};`),
      ...(start ? [`${name}.kind = SEPGLOW_RAMP_LINEAR;`, `${name}.angle = ${parseInt(start)};`] : []),
      `${field} = &${name};`,
    ];
  },
};
