// Unpacks the module, from Igor Pavlov's LZMA format. That is a fifth smaller than gzip on this code.
// A page has no decompressor that answers at once, and those on npm are larger than what they save.
//
// The only input is the build's own, so nothing is validated.

/** Where each set of probabilities starts. Some have a set for each state or position. */
const IS_MATCH = 0;
const IS_LONG_REPEAT = 192;
const IS_REPEAT = 384;
/** Three choices among the last four distances. */
const WHICH_REPEAT = 400;
const DISTANCE_SLOT = 448;
const NEAR_BITS = 704;
const LOW_BITS = 832;
const MATCH_LENGTH = 848;
const REPEAT_LENGTH = 1376;
const LITERAL = 1904;

/** The contents of a `.lzma` file whose header has their length. */
export function unpack(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(input.buffer, input.byteOffset);
  const [lc, lp, pb] = [input[0] % 9, ((input[0] / 9) | 0) % 5, (input[0] / 45) | 0];
  const output = new Uint8Array(view.getUint32(5, true));
  const chances = new Uint16Array(LITERAL + (0x300 << (lc + lp))).fill(1024);
  // The range decoder. In a typed array its 32-bit words are never boxed.
  const coder = Uint32Array.of(0xffffffff, view.getUint32(14), 18);
  const [RANGE, CODE, NEXT] = [0, 1, 2];

  /** Splits the range at `bound`, and tells in which part the code is. */
  function split(bound: number, upper: number): number {
    const bit = coder[CODE] >= bound ? 1 : 0;
    coder[RANGE] = bit ? upper : bound;
    if (bit) coder[CODE] -= bound;
    if (coder[RANGE] >>> 24 === 0) {
      coder[RANGE] <<= 8;
      coder[CODE] = (coder[CODE] << 8) | input[coder[NEXT]++];
    }
    return bit;
  }

  function bit(at: number): number {
    const chance = chances[at];
    const bound = Math.imul(coder[RANGE] >>> 11, chance) >>> 0;
    const value = split(bound, coder[RANGE] - bound);
    chances[at] = value ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return value;
  }

  /** So many bits, each in the context of those before it. The first is the highest, or the lowest. */
  function tree(at: number, count: number, lowestFirst = false): number {
    let node = 1;
    let reversed = 0;
    for (let i = 0; i < count; i++) {
      node = 2 * node + bit(at + node);
      reversed |= (node & 1) << i;
    }
    return lowestFirst ? reversed : node - (1 << count);
  }

  /** After a match, the byte that would have continued it is a context until a bit differs. */
  function literal(at: number, expected: number | undefined): number {
    let node = 1;
    for (let shift = 7; expected !== undefined && shift >= 0; shift--) {
      const guess = (expected >> shift) & 1;
      node = 2 * node + bit(at + ((1 + guess) << 8) + node);
      if ((node & 1) !== guess) break;
    }
    while (node < 256) node = 2 * node + bit(at + node);
    return node;
  }

  function length(at: number, phase: number): number {
    if (!bit(at)) return 2 + tree(at + 2 + 8 * phase, 3);
    if (!bit(at + 1)) return 10 + tree(at + 130 + 8 * phase, 3);
    return 18 + tree(at + 258, 8);
  }

  function distance(count: number): number {
    const slot = tree(DISTANCE_SLOT + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    let base = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + base + tree(NEAR_BITS + base - slot, bits, true);
    for (let i = bits - 1; i >= 4; i--) base += split(coder[RANGE] >>> 1, coder[RANGE] >>> 1) << i;
    return 1 + base + tree(LOW_BITS, 4, true);
  }

  // States below 7 follow a literal.
  let state = 0;
  const recent = [1, 1, 1, 1];
  for (let end = 0; end < output.length;) {
    const phase = end & ((1 << pb) - 1);
    if (!bit(IS_MATCH + 16 * state + phase)) {
      const context = ((end & ((1 << lp) - 1)) << lc) + (end && output[end - 1] >> (8 - lc));
      const expected = state < 7 ? undefined : output[end - recent[0]];
      output[end++] = literal(LITERAL + 0x300 * context, expected);
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let count = 1;
    if (!bit(IS_REPEAT + state)) {
      count = length(MATCH_LENGTH, phase);
      recent.unshift(distance(count));
      recent.pop();
      state = state < 7 ? 7 : 10;
    } else {
      let which = 0;
      while (which < 3 && bit(WHICH_REPEAT + 12 * which + state)) which++;
      if (which === 0 && !bit(IS_LONG_REPEAT + 16 * state + phase)) {
        state = state < 7 ? 9 : 11;
      } else {
        if (which > 0) recent.unshift(recent.splice(which, 1)[0]);
        count = length(REPEAT_LENGTH, phase);
        state = state < 7 ? 8 : 11;
      }
    }
    for (; count > 0; count--, end++) output[end] = output[end - recent[0]];
  }
  return output;
}
