//! BLAKE2s (RFC 7693) on sixteen inputs at once. Each works in one half of a lane.

use core::array::from_fn;

use super::vector::{Widest, from_lanes, to_lanes, vectors};
use crate::backend::Reader;
use crate::backend::{U256, per_lane};

const IV: [u64; 8] = [
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
];

/// No key, and a 32-byte digest.
const PARAMETERS: u64 = 0x0101_0020;

const SIGMA: [[u8; 16]; 10] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3],
    [11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4],
    [7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8],
    [9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13],
    [2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9],
    [12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11],
    [13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10],
    [6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5],
    [10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0],
];

/// The mixing function G.
#[inline(always)]
fn mix<V: Widest>(v: &mut [V; 16], [a, b, c, d]: [usize; 4], x: V, y: V) {
    for (word, first, second) in [(x, 16, 12), (y, 8, 7)] {
        v[a] = v[a].add32(word).add32(v[b]);
        v[d] = v[d].xor(v[a]).rotate32(first);
        v[c] = v[c].add32(v[d]);
        v[b] = v[b].xor(v[c]).rotate32(second);
    }
}

#[inline(always)]
fn round<V: Widest>(v: &mut [V; 16], m: &[V; 16], sigma: &[u8; 16]) {
    let word = |i: usize| m[usize::from(sigma[i])];
    mix(v, [0, 4, 8, 12], word(0), word(1));
    mix(v, [1, 5, 9, 13], word(2), word(3));
    mix(v, [2, 6, 10, 14], word(4), word(5));
    mix(v, [3, 7, 11, 15], word(6), word(7));
    mix(v, [0, 5, 10, 15], word(8), word(9));
    mix(v, [1, 6, 11, 12], word(10), word(11));
    mix(v, [2, 7, 8, 13], word(12), word(13));
    mix(v, [3, 4, 9, 14], word(14), word(15));
}

/// The low halves of `a` and `b` side by side, and then their high halves.
#[inline(always)]
fn regroup<V: Widest>(a: V, b: V) -> [V; 2] {
    let (low, high) = (V::splat(u32::MAX.into()), V::splat(u64::MAX << 32));
    [a.and(low).or(b.shl(32)), a.shr(32).or(b.and(high))]
}

/// A word of each input. Inputs i and i + 8 share lane i.
#[inline(always)]
fn each<V: Widest>(word: impl Fn(usize) -> u32) -> V {
    V::load(&per_lane(|lane| u64::from(word(lane)) | u64::from(word(lane + 8)) << 32))
}

#[inline(always)]
fn in_all<V: Widest>(word: u64) -> V {
    V::splat(word | word << 32)
}

/// What the compression function F changes in `h`. `t` is the counter, and `f` the last block's flag.
#[inline(always)]
fn compress<V: Widest>(h: &[V; 8], blocks: &[[u8; 64]; 16], t: [V; 2], f: V) -> [V; 8] {
    let words = |first: usize| {
        from_fn(|lane| from_fn(|i| u64::from_le_bytes(blocks[first + lane].as_chunks().0[i])))
    };
    let (low, high): ([V; 8], [V; 8]) = (to_lanes(&words(0)), to_lanes(&words(8)));
    let m = vectors!(16, |i| regroup(low[i / 2], high[i / 2])[i % 2]);
    let mut v = vectors!(16, |i| if i < 8 { h[i] } else { in_all(IV[i - 8]) });
    (v[12], v[13], v[14]) = (v[12].xor(t[0]), v[13].xor(t[1]), v[14].xor(f));
    // Unrolled, so that the order of the words is a constant.
    macro_rules! rounds {
        ($($i:literal)*) => { $(V::long_operation(#[inline(always)] || round(&mut v, &m, &SIGMA[$i]));)* };
    }
    rounds!(0 1 2 3 4 5 6 7 8 9);
    vectors!(8, |i| v[i].xor(v[i + 8]))
}

/// The time taken depends only on the lengths of the pieces.
#[inline(always)]
pub fn hash<V: Widest>(readers: &mut [Reader<'_>; 16]) -> [[u8; 32]; 16] {
    let lengths: [u64; 16] = per_lane(|i| readers[i].length);
    let lasts: [u64; 16] = per_lane(|i| lengths[i].saturating_sub(1) / 64);
    let mut h = vectors!(8, |i| in_all(if i == 0 { IV[0] ^ PARAMETERS } else { IV[i] }));
    let mut blocks = [[0; 64]; 16];
    for number in 0..lasts.into_iter().fold(0, u64::max) + 1 {
        for (reader, block) in readers.iter_mut().zip(&mut blocks) {
            reader.read(block);
        }
        let count = |i: usize| lengths[i].min(64 * (number + 1));
        let t = [each(|i| count(i) as u32), each(|i| (count(i) >> 32) as u32)];
        let flag = |is_set: bool| u32::from(is_set).wrapping_neg();
        let change = compress(&h, &blocks, t, each(|i| flag(number == lasts[i])));
        let busy = each(|i| flag(number <= lasts[i]));
        h = vectors!(8, |i| h[i].xor(change[i].and(busy)));
    }
    let low = from_lanes(vectors!(4, |i| regroup(h[2 * i], h[2 * i + 1])[0]));
    let high = from_lanes(vectors!(4, |i| regroup(h[2 * i], h[2 * i + 1])[1]));
    per_lane(|i| U256::from_u64s(if i < 8 { low[i] } else { high[i - 8] }).to_le_bytes())
}
