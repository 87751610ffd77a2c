//! SHA-512 (FIPS 180-4, section 6.4) as a loop over one round.

use crate::backend::sha512::{K, START};

const BLOCK: usize = 128;

/// A word that is aligned as everything else is on a 32-bit core, and so is copied and cleared by
/// the same routines.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Word(u64);

/// A hash in progress. It is wiped on drop.
#[derive(Clone)]
pub struct Sha512 {
    state: [Word; 8],
    /// The input not yet compressed. It doubles as the last 16 words of the message schedule.
    block: [[u8; 8]; 16],
    /// The bytes taken.
    length: Word,
}

impl Default for Sha512 {
    #[inline(always)]
    fn default() -> Self {
        const STATE: [Word; 8] = {
            let [a, b, c, d, e, f, g, h] = START;
            [Word(a), Word(b), Word(c), Word(d), Word(e), Word(f), Word(g), Word(h)]
        };
        Self { state: STATE, block: [[0; 8]; 16], length: Word(0) }
    }
}

impl Sha512 {
    #[inline(never)]
    pub fn update(&mut self, bytes: &[u8]) {
        let mut rest = bytes;
        while !rest.is_empty() {
            let used = self.length.0 as usize % BLOCK;
            let (taken, left) = rest.split_at(rest.len().min(BLOCK - used));
            self.block.as_flattened_mut()[used..][..taken.len()].copy_from_slice(taken);
            (self.length.0, rest) = (self.length.0.wrapping_add(taken.len() as u64), left);
            if used + taken.len() == BLOCK {
                self.compress();
            }
        }
    }

    /// Pads the message as in section 5.1.2, and gives the digest in two halves.
    #[inline(never)]
    pub fn finish(&mut self) -> [[u8; 32]; 2] {
        static PADDING: [u8; 17] = [0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let bits = u128::from(self.length.0) << 3;
        self.update(&PADDING[..16 - self.length.0 as usize % 16]);
        while self.length.0 as usize % BLOCK != BLOCK - 16 {
            self.update(&PADDING[1..]);
        }
        self.update(&bits.to_be_bytes());
        let mut halves = [[0; 32]; 2];
        for (bytes, word) in halves.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(&self.state)
        {
            *bytes = { word.0 }.to_be_bytes();
        }
        halves
    }

    #[inline(never)]
    fn compress(&mut self) {
        // A round shifts the variables a to h along by one. So that none has to move, they lie in
        // a window that slides down this array, and goes back to the top every eight rounds.
        let mut halves = [self.state, self.state];
        for (t, k) in K.iter().enumerate() {
            let w = schedule(&mut self.block, t);
            let Some([new_a, a, b, c, d, e, f, g, h]) =
                halves.as_flattened_mut()[7 - t % 8..].first_chunk_mut()
            else {
                crate::backend::halt()
            };
            let (e, f, g) = (e.0, f.0, g.0);
            let sigma1 = e.rotate_right(14) ^ e.rotate_right(18) ^ e.rotate_right(41);
            let choice = g ^ (e & (f ^ g));
            let t1 = w.wrapping_add(*k).wrapping_add(h.0).wrapping_add(sigma1).wrapping_add(choice);
            d.0 = d.0.wrapping_add(t1);
            let (a, b, c) = (a.0, b.0, c.0);
            let sigma0 = a.rotate_right(28) ^ a.rotate_right(34) ^ a.rotate_right(39);
            let majority = (a & b) | (c & (a | b));
            new_a.0 = t1.wrapping_add(sigma0).wrapping_add(majority);
            if t % 8 == 7 {
                halves[1] = halves[0];
            }
        }
        for (word, variable) in self.state.iter_mut().zip(&halves[0]) {
            word.0 = word.0.wrapping_add(variable.0);
        }
    }
}

/// Word `t` of the message schedule, which takes the place of word `t` - 16.
#[inline(always)]
fn schedule(block: &mut [[u8; 8]; 16], t: usize) -> u64 {
    let word = if t < 16 {
        u64::from_be_bytes(block[t])
    } else {
        let before = |distance: usize| u64::from_ne_bytes(block[(t - distance) % 16]);
        let (x, y) = (before(15), before(2));
        let sigma0 = x.rotate_right(1) ^ x.rotate_right(8) ^ (x >> 7);
        let sigma1 = y.rotate_right(19) ^ y.rotate_right(61) ^ (y >> 6);
        before(16).wrapping_add(sigma0).wrapping_add(before(7)).wrapping_add(sigma1)
    };
    block[t % 16] = word.to_ne_bytes();
    word
}

impl Drop for Sha512 {
    #[inline(never)]
    fn drop(&mut self) {
        // Several times faster than a volatile store for each word.
        (self.state, self.block) = ([Word(0); 8], [[0; 8]; 16]);
        zeroize::optimization_barrier(self);
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use sha2::Digest;

    /// The lengths pass every case of the padding, in up to four blocks.
    #[test]
    fn agrees_with_sha2() {
        let mut rng = fastrand::Rng::with_seed(512);
        for length in 0..400 {
            let message: Vec<u8> = (0..length).map(|_| rng.u8(..)).collect();
            let mut hasher = super::Sha512::default();
            message.chunks(rng.usize(1..300)).for_each(|piece| hasher.update(piece));
            assert_eq!(hasher.finish().as_flattened(), &sha2::Sha512::digest(&message)[..]);
        }
    }
}
