// Unpacks a raw LZMA stream, as `xz --format=raw --lzma1=lc=3,lp=0,pb=0` writes it. A server's gzip of
// the WebAssembly as text would be over a quarter larger.

// Where each group of adaptive probabilities starts. The first six have one for each of the 12 states.
const [IS_MATCH, IS_REPEAT, IS_OLDER, IS_THIRD, IS_FOURTH, IS_LONG] = [0, 12, 24, 36, 48, 60];
const [SLOTS, NEAR, ALIGN, MATCH_LENGTH, REPEAT_LENGTH, LITERALS] = [72, 328, 456, 472, 760, 1048];
const [RANGE, CODE] = [0, 1];

/** `packed` has a byte in each character, as atob() gives. */
export function unpack(packed: string, length: number): Uint8Array<ArrayBuffer> {
  const [bytes, odds] = [new Uint8Array(length), new Uint16Array(LITERALS + 8 * 0x300).fill(1024)];
  // As variables, these two would be allocated anew at each change.
  const coder = new Uint32Array([-1, 0]);
  let next = 0;
  while (next < 5) coder[CODE] = (coder[CODE] << 8) | packed.charCodeAt(next++);

  /** One bit. `at` is the place of its probability, or -1 if 0 and 1 are equally likely. */
  const bit = (at: number) => {
    const bound = at < 0 ? coder[RANGE] >>> 1 : (coder[RANGE] >>> 11) * odds[at];
    const value = coder[CODE] < bound ? 0 : 1;
    if (value) coder[CODE] -= bound;
    coder[RANGE] = value && at >= 0 ? coder[RANGE] - bound : bound;
    if (at >= 0) odds[at] += value ? -(odds[at] >> 5) : (2048 - odds[at]) >> 5;
    if (!(coder[RANGE] >>> 24)) {
      coder[RANGE] <<= 8;
      coder[CODE] = (coder[CODE] << 8) | packed.charCodeAt(next++);
    }
    return value;
  };
  const tree = (at: number, count: number, lowestFirst = false) => {
    let node = 1;
    let reversed = 0;
    for (let i = 0; i < count; i++) {
      node = 2 * node + bit(at + node);
      reversed |= (node & 1) << i;
    }
    return lowestFirst ? reversed : node - (1 << count);
  };
  const readLength = (at: number) => 2 + (!bit(at) ? tree(at + 2, 3) : !bit(at + 1) ? 8 + tree(at + 10, 3) : 16 + tree(at + 18, 8));
  const readDistance = (count: number) => {
    const slot = tree(SLOTS + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << bits;
    if (slot < 14) return distance + tree(NEAR + distance - slot, bits, true);
    for (let i = bits - 1; i >= 4; i--) distance += bit(-1) << i;
    return distance + tree(ALIGN, 4, true);
  };
  /** After a match, the byte that would have gone on with it is a guide, until the two differ. Else it is -1. */
  const readLiteral = (before: number, guide: number) => {
    const at = LITERALS + 0x300 * (before >> 5);
    let node = 1;
    for (let i = 7; i >= 0; i--) {
      const expected = guide < 0 ? -1 : (guide >> i) & 1;
      node = 2 * node + bit(at + 256 * (expected + 1) + node);
      if ((node & 1) !== expected) guide = -1;
    }
    return node;
  };

  const distances = [0, 0, 0, 0];
  for (let done = 0, state = 0; done < length;) {
    if (!bit(IS_MATCH + state)) {
      bytes[done] = readLiteral(done && bytes[done - 1], state < 7 ? -1 : bytes[done - 1 - distances[0]]);
      done++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count;
    if (bit(IS_REPEAT + state)) {
      const which = !bit(IS_OLDER + state) ? 0 : !bit(IS_THIRD + state) ? 1 : 2 + bit(IS_FOURTH + state);
      count = which || bit(IS_LONG + state) ? readLength(REPEAT_LENGTH) : 1;
      distances.unshift(distances.splice(which, 1)[0]);
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    } else {
      distances.unshift(readDistance((count = readLength(MATCH_LENGTH))));
      distances.pop();
      state = state >= 7 ? 10 : 7;
    }
    for (; count--; done++) bytes[done] = bytes[done - 1 - distances[0]];
  }
  return bytes;
}
