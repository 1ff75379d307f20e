// Usage: node generate.js SOURCES FOLDER
// Writes the package's files that are made from others. build-aux/pack-npm runs it in the top folder.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const [sources, folder] = process.argv.slice(2);
const read = (/** @type {string} */ file) => readFileSync(file, "utf8");
const write = (/** @type {string} */ name, /** @type {string} */ text) => writeFileSync(path.join(folder, name), text);

for (const part of [".", "gl"]) {
  const input = readFileSync(path.join(sources, part, "module.wasm"));
  const packed = execFileSync("xz", ["--format=raw", "--lzma1=preset=9e,dict=1MiB,lc=3,lp=0,pb=0"], { input });
  write(`${part}/wasm-bytes.js`, `export default ["${packed.toString("base64")}", ${input.length}];\n`);
}

const version = read("configure.ac").match(/^AC_INIT\(\[sepglow\], \[(.*?)\]/m)?.[1];
write("version.js", `export const version = "${version}";\n`);
const { name, ...rest } = JSON.parse(read("src/js/package.json"));
write("package.json", `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);

const styles = readdirSync("src/styles").filter((file) => file.endsWith(".style")).sort().map((file) => path.parse(file).name);
const nameOf = (/** @type {string} */ style) => style.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
write("styles.js", styles.map((style) => `export const ${nameOf(style)} = ${JSON.stringify(read(`src/styles/${style}.style`))};\n`).join(""));
write("styles.d.ts", styles.map((style) => `export declare const ${nameOf(style)}: string;\n`).join(""));
