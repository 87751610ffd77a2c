//! SHA-512 (FIPS 180-4, section 6.4) as a loop over one round.

/// Section 5.3.5.
#[rustfmt::skip]
const START: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];

/// Section 4.2.3.
#[rustfmt::skip]
static K: [u64; 80] = [
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817,
];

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
