// Reads and writes PNG as the command does. A browser alone would take other formats too, turn a
// photo by its EXIF, convert colours, and pass over damage.
import { SIGNATURE, chunksOf, fileOf, textOf, word, wordAt } from "./chunks.js";
import { COLOR_TYPES, GREY, GREY_ALPHA, PALETTE, RGB, RGBA, decode } from "./decode.js";

const [MAX_SIDE, MAX_PIXELS] = [16384, 128e6];

/**
 * What is wrong with a size that the command refuses.
 * @type {(size: {width: number, height: number}) => string | false}
 */
export const excessOf = ({ width, height }) => (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS)
  && `is ${width} x ${height}, past the limit of ${MAX_SIDE} pixels a side and ${MAX_PIXELS / 1e6} megapixels`;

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
  const [depth, colorType, compression, filter, interlace] = data.subarray(8);
  if (!width || !height || !COLOR_TYPES[colorType]?.depths.includes(depth) || compression || filter || interlace > 1) {
    throw new Error("the PNG is damaged: its header is invalid");
  }
  const excess = excessOf({ width, height });
  if (excess) throw new Error(`the image ${excess}`);
  return { width, height, depth, colorType, isInterlaced: interlace === 1 };
}

/**
 * @param {import("./chunks.js").Chunk[]} chunks
 * @param {number} colorType
 */
function hasTransparency(chunks, colorType) {
  const [alphas, palette, pixels] = ["tRNS", "PLTE", "IDAT"].map((name) => chunks.findIndex((chunk) => chunk.name === name));
  if (pixels < 0) throw new Error("the PNG is damaged: it has no IDAT chunk, and so no pixels");
  if (colorType === PALETTE && !(palette >= 0 && palette < pixels)) throw new Error("the PNG is damaged: it has no palette");
  if (colorType >= GREY_ALPHA) return true;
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
  const header = readHeader(kept[0]);
  const lacksAlpha = !hasTransparency(kept, header.colorType);
  const pixels = await decode(header, kept).catch((cause) => {
    throw new Error(cause instanceof RangeError ? "the browser has no memory for it" : "the PNG is damaged: its compressed pixels are invalid", { cause });
  });
  return { pixels, notes, lacksAlpha };
}

/**
 * A canvas would premultiply the pixels on the way, and lose the colours of faint and clear ones.
 * @param {{width: number, height: number}} size
 * @param {AsyncIterable<import("./pixels.js").Pixels>} bands from the top down
 * @param {(share: number) => void} onProgress
 */
export async function writePng({ width, height }, bands, onProgress) {
  const { readable, writable } = new CompressionStream("deflate");
  const [writer, packed] = [writable.getWriter(), new Response(readable).arrayBuffer()];
  let written = 0;
  for await (const band of bands) {
    // Each row starts with its filter, which is none.
    const rows = new Uint8Array(band.height * (1 + 4 * width));
    for (let y = 0; y < band.height; y++) rows.set(band.data.subarray(4 * width * y, 4 * width * (y + 1)), y * (1 + 4 * width) + 1);
    await writer.write(rows);
    onProgress((written += band.height) / height);
  }
  await writer.close();
  return fileOf([
    { name: "IHDR", data: Uint8Array.of(...word(width), ...word(height), 8, RGBA, 0, 0, 0) },
    { name: "IDAT", data: new Uint8Array(await packed) },
    { name: "IEND", data: new Uint8Array() },
  ]);
}
