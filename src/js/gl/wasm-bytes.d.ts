/** The WebAssembly module in hexadecimal, which gzip packs an eighth smaller than base 64. generate.js writes it. */
declare const hexadecimal: string;
export default hexadecimal;
