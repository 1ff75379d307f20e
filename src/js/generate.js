// Usage: node generate.js MODULE.wasm FOLDER
// Writes the package's files that are made from others. build-aux/pack-npm runs it in the top folder.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const [wasm, folder] = process.argv.slice(2);
const read = (/** @type {string} */ file) => readFileSync(file, "utf8");
const write = (/** @type {string} */ name, /** @type {string} */ text) => writeFileSync(path.join(folder, name), text);

write("wasm-bytes.js", `export default "${readFileSync(wasm, "hex")}";\n`);

const version = read("configure.ac").match(/^AC_INIT\(\[sepglow\], \[(.*?)\]/m)?.[1];
const { name, ...rest } = JSON.parse(read("src/js/package.json"));
write("package.json", `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);

const styles = readdirSync("src/styles").filter((file) => file.endsWith(".style")).sort().map((file) => path.parse(file).name);
write("styles.js", styles.map((style) => `export const ${style} = ${JSON.stringify(read(`src/styles/${style}.style`))};\n`).join(""));
write("styles.d.ts", styles.map((style) => `export declare const ${style}: string;\n`).join(""));
