//! SHA-512 (FIPS 180-4, section 6.4) on eight inputs at once.

use core::array::from_fn;

use super::vector::{Widest, from_lanes, to_lanes, vectors};
use crate::backend::Reader;
use crate::backend::per_lane;
use crate::backend::sha512::{K, START};

const BLOCK: u64 = 128;

#[inline(always)]
fn rotate<V: Widest>(x: V, count: u32) -> V {
    x.shr(count).or(x.shl(64 - count))
}

/// The functions of section 4.1.3 that rotate three times.
#[inline(always)]
fn big_sigma<V: Widest>(x: V, [a, b, c]: [u32; 3]) -> V {
    rotate(x, a).xor(rotate(x, b)).xor(rotate(x, c))
}

/// Those that rotate twice and shift.
#[inline(always)]
fn small_sigma<V: Widest>(x: V, [a, b, c]: [u32; 3]) -> V {
    rotate(x, a).xor(rotate(x, b)).xor(x.shr(c))
}

/// The working variables after all rounds.
#[inline(always)]
fn compress<V: Widest>(state: &[V; 8], blocks: &[[u8; 128]; 8]) -> [V; 8] {
    let words = |first: usize| {
        from_fn(|lane| from_fn(|i| u64::from_be_bytes(blocks[lane].as_chunks().0[first + i])))
    };
    let halves: [[V; 8]; 2] = [to_lanes(&words(0)), to_lanes(&words(8))];
    // The last 16 words of the message schedule.
    let mut w = vectors!(16, |t| halves[t / 8][t % 8]);
    let mut variables = *state;
    for (t, &k) in K.iter().enumerate() {
        if t >= 16 {
            let before = |distance: usize| w[(t - distance) % 16];
            let sigmas =
                small_sigma(before(15), [1, 8, 7]).add(small_sigma(before(2), [19, 61, 6]));
            w[t % 16] = before(16).add(before(7)).add(sigmas);
        }
        let [a, b, c, d, e, f, g, h] = variables;
        let (choice, majority) = (g.xor(e.and(f.xor(g))), a.and(b).or(c.and(a.or(b))));
        let t1 = h.add(V::splat(k)).add(w[t % 16]).add(choice).add(big_sigma(e, [14, 18, 41]));
        let t2 = big_sigma(a, [28, 34, 39]).add(majority);
        variables = [t1.add(t2), a, b, c, d.add(t1), e, f, g];
    }
    variables
}

/// Each digest in two halves. The time taken depends only on the lengths of the pieces.
#[inline(always)]
pub fn hash<V: Widest>(readers: &mut [Reader<'_>; 8]) -> [[[u8; 32]; 2]; 8] {
    // The padding of section 5.1.2 takes at least 17 bytes.
    let lasts: [u64; 8] = per_lane(|lane| (readers[lane].length + 16) / BLOCK);
    let mut state = vectors!(8, |i| V::splat(START[i]));
    let mut blocks = [[0; BLOCK as usize]; 8];
    for number in 0..lasts.into_iter().fold(0, u64::max) + 1 {
        let mut busy = 0;
        for (lane, (reader, block)) in readers.iter_mut().zip(&mut blocks).enumerate() {
            reader.read(block);
            if number == reader.length / BLOCK {
                block[(reader.length % BLOCK) as usize] = 0x80;
            }
            if number == lasts[lane] {
                block[112..].copy_from_slice(&(8 * u128::from(reader.length)).to_be_bytes());
            }
            busy |= u8::from(number <= lasts[lane]) << lane;
        }
        let variables = compress(&state, &blocks);
        state = vectors!(8, |i| V::select(busy, state[i].add(variables[i]), state[i]));
    }
    let halves = [from_lanes(vectors!(4, |i| state[i])), from_lanes(vectors!(4, |i| state[4 + i]))];
    let mut digests = [[[0; 32]; 2]; 8];
    for (lane, digest) in digests.iter_mut().enumerate() {
        for (i, bytes) in digest.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = halves[i / 4][lane][i % 4].to_be_bytes();
        }
    }
    digests
}
