//! BLAKE2s (RFC 7693) on eight inputs at once. Each works in the low half of one lane.

use core::array::from_fn;

use super::vector::{Widest, from_lanes, to_lanes, vectors};
use crate::backend::U256;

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

/// The compression function F. `last` has the lanes whose final block this is.
#[inline(always)]
fn compress<V: Widest>(h: &[V; 8], blocks: &[[u64; 8]; 8], counts: V, last: u8) -> [V; 8] {
    let pairs: [V; 8] = to_lanes(blocks);
    let m = vectors!(16, |i| pairs[i / 2].shr(32 * (i as u32 % 2)));
    let mut v = vectors!(16, |i| if i < 8 { h[i] } else { V::splat(IV[i - 8]) });
    v[12] = v[12].xor(counts);
    v[13] = v[13].xor(counts.shr(32));
    v[14] = V::select(last, V::splat(!IV[6]), v[14]);
    for sigma in &SIGMA {
        let word = |i: usize| m[usize::from(sigma[i] % 16)];
        mix(&mut v, [0, 4, 8, 12], word(0), word(1));
        mix(&mut v, [1, 5, 9, 13], word(2), word(3));
        mix(&mut v, [2, 6, 10, 14], word(4), word(5));
        mix(&mut v, [3, 7, 11, 15], word(6), word(7));
        mix(&mut v, [0, 5, 10, 15], word(8), word(9));
        mix(&mut v, [1, 6, 11, 12], word(10), word(11));
        mix(&mut v, [2, 7, 8, 13], word(12), word(13));
        mix(&mut v, [3, 4, 9, 14], word(14), word(15));
    }
    vectors!(8, |i| h[i].xor(v[i]).xor(v[i + 8]))
}

/// One input, as far as it has not been read.
struct Reader<'a> {
    current: &'a [u8],
    later: &'a [&'a [u8]],
    count: u64,
}

impl Reader<'_> {
    /// Fills `block`, with zeros after the end. Returns whether that was the last of the input.
    #[inline]
    fn read(&mut self, block: &mut [u8; 64]) -> bool {
        *block = [0; 64];
        let mut room = &mut block[..];
        loop {
            let (taken, rest) = self.current.split_at(room.len().min(self.current.len()));
            let filled;
            (filled, room) = room.split_at_mut(taken.len());
            filled.copy_from_slice(taken);
            self.count += taken.len() as u64;
            self.current = rest;
            while self.current.is_empty() {
                let Some((next, later)) = self.later.split_first() else { return true };
                (self.current, self.later) = (next, later);
            }
            if room.is_empty() {
                return false;
            }
        }
    }
}

/// The time taken depends only on the lengths of the pieces.
#[inline(always)]
pub fn hash<V: Widest>(inputs: [&[&[u8]]; 8]) -> [[u8; 32]; 8] {
    let mut readers = inputs.map(|later| Reader { current: &[], later, count: 0 });
    let mut h = vectors!(8, |i| V::splat(if i == 0 { IV[0] ^ PARAMETERS } else { IV[i] }));
    let mut blocks = [[0; 64]; 8];
    let mut busy = u8::MAX;
    while busy != 0 {
        let mut last = 0;
        for (lane, (reader, block)) in readers.iter_mut().zip(&mut blocks).enumerate() {
            last |= u8::from(reader.read(block)) << lane;
        }
        let words = from_fn(|lane| from_fn(|i| u64::from_le_bytes(blocks[lane].as_chunks().0[i])));
        let next = compress(&h, &words, V::load(&from_fn(|lane| readers[lane].count)), last);
        h = vectors!(8, |i| V::select(busy, next[i], h[i]));
        busy &= !last;
    }
    let low_half = V::splat(u32::MAX.into());
    let pairs = vectors!(4, |i| h[2 * i].and(low_half).or(h[2 * i + 1].shl(32)));
    from_lanes(pairs).map(|words| U256::from_u64s(words).to_le_bytes())
}
