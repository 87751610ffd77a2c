//! One lane's input to a hash, block by block.

/// An input in pieces, as far as it has not been read. Only their lengths decide the time taken.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    current: &'a [u8],
    later: &'a [&'a [u8]],
    /// Of the whole input.
    pub length: u64,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new<const PIECES: usize>(pieces: &'a [&'a [u8]; PIECES]) -> Self {
        let length = pieces.iter().map(|piece| piece.len() as u64).sum();
        Self { current: &[], later: pieces, length }
    }

    /// Fills `block`, with zeros after the end.
    #[cfg_attr(not(lanes), allow(dead_code))]
    #[inline(always)]
    pub fn read<const BYTES: usize>(&mut self, block: &mut [u8; BYTES]) {
        *block = [0; BYTES];
        let mut room = &mut block[..];
        loop {
            let (taken, rest) = self.current.split_at(room.len().min(self.current.len()));
            let filled;
            (filled, room) = room.split_at_mut(taken.len());
            // Most pieces are empty, tags or keys, and need no call.
            match taken.len() {
                0 => {}
                1 => filled[0] = taken[0],
                32 => filled.as_chunks_mut::<32>().0[0] = taken.as_chunks().0[0],
                _ => filled.copy_from_slice(taken),
            }
            self.current = rest;
            match self.later.split_first() {
                Some((next, later)) if !room.is_empty() => {
                    (self.current, self.later) = (next, later)
                }
                _ => return,
            }
        }
    }
}
