//! Many sealed messages in one call.

use core::cell::Cell;
use core::iter::zip;

use super::kem::{Agreement, Parties};
use super::message::{self, parse};
use super::schedule::Schedule;
use super::{Key, Options};
use crate::Error;
use crate::backend::halt;
use crate::batch::short;
use crate::curve::Chunk;
use crate::profile::depth;

/// The arguments of one [`open`](message::open): a sealed message, its options and a buffer.
pub type Item<'a, 'b> = (&'a [u8], Options<'a>, &'b mut [u8]);

/// A batch lends its items, so each buffer is taken from a cell.
type Lent<'a, 'b> = (&'a [u8], Options<'a>, Cell<&'b mut [u8]>);

/// [`open`](message::open) for each item, in order. A bad item never affects another.
#[inline(always)]
pub fn open<'a, 'b, K: Key>(
    key: &K,
    items: impl IntoIterator<Item = Item<'a, 'b>>,
) -> impl Iterator<Item = Result<&'b [u8], Error>> {
    short::each(
        depth::BATCH_OPENING,
        items.into_iter().map(|(sealed, options, buffer)| (sealed, options, Cell::new(buffer))),
        |items| open_chunk(key, items),
        #[inline(always)]
        |(sealed, options, buffer)| message::open(key, sealed, *options, buffer.take()),
    )
}

/// [`open`] on all cores.
#[cfg(feature = "rayon")]
#[must_use]
pub fn par_open<'a, 'b, K: Key>(
    key: &K,
    items: impl IntoIterator<Item = Item<'a, 'b>>,
) -> alloc::vec::Vec<Result<&'b [u8], Error>> {
    use rayon::prelude::*;

    let items = alloc::vec::Vec::from_iter(items).into_par_iter();
    items.chunks(crate::curve::CHUNK).flat_map_iter(|items| open(key, items)).collect()
}

fn open_chunk<'a, 'b, K: Key>(key: &K, items: &[Lent<'a, 'b>]) -> Chunk<Result<&'b [u8], Error>> {
    let parsed: Chunk<_> =
        items.iter().map(|(sealed, options, _)| parse(key, sealed, options.sender)).collect();
    let parties = parsed.iter().flatten().map(|(parties, _)| parties);
    let mut secrets = key.agree_each(parties.flat_map(|p| [Some(p.enc), p.sender]).flatten());
    let mut agree = |parties: Parties| {
        let mut next = || secrets.next().unwrap_or_else(|| halt()).or(Err(Error::CannotOpen));
        // Both are taken before either can fail, or the next item would get this one's.
        let (with_enc, with_sender) = (next(), parties.sender.map(|_| next()));
        Ok(Agreement { parties, with_enc: with_enc?, with_sender: with_sender.transpose()? })
    };

    let mut last: Option<(&[u8], Schedule)> = None;
    let open = |(&parsed, (_, options, buffer)): (&Result<_, Error>, &Lent<'a, 'b>)| {
        let (parties, frame) = parsed?;
        let agreement: Result<_, Error> = agree(parties);
        last.take_if(|(info, _)| *info != options.info);
        let (_, schedule) =
            last.get_or_insert_with(|| (options.info, Schedule::new(K::KEM_ID, options.info)));
        schedule.derive(&agreement?, None).open(0, frame, options.aad, buffer.take())
    };
    zip(&parsed, items).map(open).collect()
}
