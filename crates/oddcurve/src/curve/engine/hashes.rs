//! The digests of a chunk of inputs, side by side where there are lanes. Each input is in pieces.

use crate::backend::{Blake2s, Bounded, Machine, Points, Reader, dispatch, per_lane};
use crate::curve::Chunk;
use crate::curve::chunk::groups;

type Inputs<'i, 'a, const PIECES: usize> = &'i mut dyn Iterator<Item = [&'a [u8]; PIECES]>;

/// Takes `WIDTH` inputs `together`, unless they are too few or too unequal.
#[inline(always)]
fn each<D: Copy, const PIECES: usize, const WIDTH: usize, const BLOCK: u64>(
    inputs: Inputs<'_, '_, PIECES>,
    single: fn(&[&[u8]]) -> D,
    together: impl Fn(&mut [Reader<'_>; WIDTH]) -> Option<[D; WIDTH]>,
) -> Chunk<D> {
    let mut digests = Chunk::new();
    loop {
        let group: Bounded<_, WIDTH> = (&mut *inputs).take(WIDTH).collect();
        let Some(full) = groups::<_, WIDTH>(&group).next() else { return digests };
        let mut readers = per_lane(|i| Reader::new(full[i]));
        // All lanes wait for the longest input, and take up to four times as long over a block.
        let blocks = readers.iter().take(group.len()).map(|reader| reader.length.div_ceil(BLOCK));
        let (all, most) = blocks.fold((0, 0), |(all, most), own| (all + own, own.max(most)));
        match (all / 4 >= most).then(|| together(&mut readers)).flatten() {
            Some(hashed) => digests.extend(hashed.iter().copied().take(group.len())),
            None => digests.extend(group.iter().map(|pieces| single(pieces))),
        }
    }
}

#[inline(always)]
pub fn blake2s_each<'a, const PIECES: usize>(
    mut inputs: impl Iterator<Item = [&'a [u8]; PIECES]>,
) -> Chunk<[u8; 32]> {
    fn on<B: Points<N>, const N: usize, const PIECES: usize>(
        lanes: B,
        inputs: Inputs<'_, '_, PIECES>,
    ) -> Chunk<[u8; 32]> {
        match const { N == 1 } {
            true => inputs.map(|pieces| Blake2s::hash(&pieces)).collect(),
            false => each::<_, PIECES, 16, 64>(inputs, Blake2s::hash, |all| lanes.blake2s(all)),
        }
    }
    dispatch!(|machine| on(machine.points(), &mut inputs))
}

/// `single` is SHA-512 in one lane.
#[cfg(feature = "ed25519")]
#[inline(always)]
pub fn sha512_each<'a, const PIECES: usize>(
    mut inputs: impl Iterator<Item = [&'a [u8]; PIECES]>,
    single: fn(&[&[u8]]) -> [[u8; 32]; 2],
) -> Chunk<[[u8; 32]; 2]> {
    fn on<B: Points<N>, const N: usize, const PIECES: usize>(
        lanes: B,
        inputs: Inputs<'_, '_, PIECES>,
        single: fn(&[&[u8]]) -> [[u8; 32]; 2],
    ) -> Chunk<[[u8; 32]; 2]> {
        match const { N == 1 } {
            true => inputs.map(|pieces| single(&pieces)).collect(),
            false => each::<_, PIECES, 8, 128>(inputs, single, |all| lanes.sha512(all)),
        }
    }
    dispatch!(|machine| on(machine.points(), &mut inputs, single))
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::backend::testing::Simulator;

    /// Every length up to 400 bytes, beside longer and shorter ones, in lanes that change places.
    fn agree<D: PartialEq + core::fmt::Debug, const WIDTH: usize>(
        single: impl Fn(&[u8]) -> D,
        together: impl Fn(&mut [Reader<'_>; WIDTH]) -> Option<[D; WIDTH]>,
    ) {
        let mut rng = fastrand::Rng::with_seed(16);
        let bytes: Vec<u8> = (0..400).map(|_| rng.u8(..)).collect();
        for first in 0..400 / WIDTH {
            let inputs: [_; WIDTH] =
                per_lane(|i| &bytes[first + (first + i) % WIDTH * (400 / WIDTH)..]);
            let pieces = inputs.map(|input| {
                let (head, rest) = input.split_at([0, 1, 32, 33][rng.usize(..4)].min(input.len()));
                let (middle, tail) = rest.split_at(rng.usize(..=rest.len()));
                [head, &[], middle, tail]
            });
            let Some(digests) = together(&mut per_lane(|i| Reader::new(&pieces[i]))) else {
                return;
            };
            assert_eq!(digests, inputs.map(&single));
        }
    }

    fn on<B: Points<N>, const N: usize>(lanes: B) {
        assert_eq!(
            lanes.blake2s(&mut [Reader::new(&[]); 16]),
            (N > 1).then(|| [Blake2s::hash(&[]); 16])
        );
        agree(|input| Blake2s::hash(&[input]), |readers| lanes.blake2s(readers));
        #[cfg(feature = "ed25519")]
        agree(
            |input| <sha2::Sha512 as sha2::Digest>::digest(input).to_vec(),
            |readers| Some(lanes.sha512(readers)?.map(|digest| digest.concat())),
        );
    }

    #[test]
    fn lanes_hash_as_one_lane_does() {
        on(Simulator.points());
        dispatch!(|machine| on(machine.points()));
    }
}
