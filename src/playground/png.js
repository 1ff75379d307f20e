// Reads and writes PNG as the command does. A browser alone would take other formats too, turn a
// photo by its EXIF, convert colours, and pass over damage.
import { SIGNATURE, chunksOf, fileOf, textOf, word, wordAt } from "./chunks.js";

const [MAX_SIDE, MAX_PIXELS] = [16384, 128e6];

/** @type {[RegExp, string][]} */
const OTHER_FORMATS = [
  [/^\xff\xd8\xff/, "a JPEG"], [/^GIF8/, "a GIF"], [/^RIFF.{4}WEBP/s, "a WebP"], [/^.{4}ftyp(avi|hei|mif)/s, "an AVIF or HEIC"],
  [/^BM/, "a BMP"], [/^<(svg|\?xml)/, "an SVG or other XML"],
];

/** @param {string} start of the file */
function checkSignature(start) {
  if (start === "") throw new Error("not a PNG file: it is empty");
  if (start.startsWith(SIGNATURE)) return;
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(start));
  throw new Error(other ? `not a PNG file: it is ${other[1]} file, so convert it first` : "not a PNG file");
}

/**
 * The chunks that decide the pixels, and what there is to say about the others.
 * @param {Uint8Array<ArrayBuffer>} file
 */
function sift(file) {
  const kept = [];
  /** @type {Set<string>} */
  const notes = new Set();
  for (const chunk of chunksOf(file)) {
    const { name, isSound } = chunk;
    if (name === "CgBI") throw new Error("this is Apple's CgBI form of PNG, which Xcode makes: use the original");
    if (["IHDR", "PLTE", "tRNS", "IDAT", "IEND"].includes(name)) {
      if (!isSound) throw new Error(`the PNG is damaged: ${name}: CRC error`);
      kept.push(chunk);
    } else if (/^[A-Z]/.test(name)) throw new Error(`the PNG is damaged, or not standard: it needs the unknown chunk ${name}`);
    else if (!isSound) notes.add(`its ${name} chunk is damaged, and was dropped`);
    else if (name === "acTL") notes.add("it is animated: this page shows its still picture, and the command keeps every frame");
  }
  return { kept, notes: [...notes] };
}

/** @param {import("./chunks.js").Chunk} first */
function readHeader({ name, data }) {
  if (name !== "IHDR" || data.length !== 13) throw new Error("the PNG is damaged: it does not start with an IHDR chunk");
  const [width, height] = [wordAt(data, 0), wordAt(data, 4)];
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
    const limit = `${MAX_SIDE} pixels a side and ${MAX_PIXELS / 1e6} megapixels`;
    throw new Error(`the image is ${width} x ${height}, past the limit of ${limit}`);
  }
  return { colorType: data[9] };
}

/**
 * @param {import("./chunks.js").Chunk[]} chunks
 * @param {number} colorType
 */
function hasTransparency(chunks, colorType) {
  const [GREY, RGB, WITH_ALPHA] = [0, 2, 4];
  const [alphas, palette, pixels] = ["tRNS", "PLTE", "IDAT"].map((name) => chunks.findIndex((chunk) => chunk.name === name));
  if (pixels < 0) throw new Error("the PNG is damaged: it has no IDAT chunk, and so no pixels");
  if (colorType & WITH_ALPHA) return true;
  if (!chunks[alphas]?.data.length) return false;
  const size = chunks[alphas].data.length;
  const fits = colorType === GREY ? size === 2 : colorType === RGB ? size === 6 : 3 * size <= chunks[palette]?.data.length;
  if (fits && palette < alphas && alphas < pixels) return true;
  throw new Error("the PNG is damaged: its tRNS chunk, which says what is transparent, is unsound");
}

/** @param {Blob} blob */
export async function readPng(blob) {
  checkSignature(textOf(new Uint8Array(await blob.slice(0, 16).arrayBuffer())));
  const { kept, notes } = sift(new Uint8Array(await blob.arrayBuffer()));
  const lacksAlpha = !hasTransparency(kept, readHeader(kept[0]).colorType);
  const image = await createImageBitmap(fileOf(kept), { premultiplyAlpha: "none" }).catch((cause) => {
    throw new Error("the PNG is damaged: its header or its compressed pixels are invalid", { cause });
  });
  return { image, notes, lacksAlpha };
}

/**
 * A canvas would premultiply the pixels on the way, and lose the colours of faint and clear ones.
 * @param {import("./pixels.js").Pixels} pixels with straight alpha
 */
export async function writePng({ width, height, data }) {
  const [UNFILTERED, RGBA8] = [Uint8Array.of(0), [8, 6, 0, 0, 0]];
  const rows = Array.from({ length: height }, (_, y) => [UNFILTERED, data.subarray(4 * width * y, 4 * width * (y + 1))]);
  const packed = new Response(new Blob(rows.flat()).stream().pipeThrough(new CompressionStream("deflate")));
  return fileOf([
    { name: "IHDR", data: Uint8Array.of(...word(width), ...word(height), ...RGBA8) },
    { name: "IDAT", data: new Uint8Array(await packed.arrayBuffer()) },
    { name: "IEND", data: new Uint8Array() },
  ]);
}
