/** A WebAssembly module, packed by LZMA and in base 64, and its length in bytes. generate.js writes it. */
declare const packed: [text: string, length: number];
export default packed;
