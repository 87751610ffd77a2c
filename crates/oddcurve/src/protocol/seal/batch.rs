//! Many sealed messages in one call.

use core::cell::Cell;
use core::iter::zip;

use super::kem::Agreement;
use super::message::{self, split};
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
    let offered =
        |(sealed, options, _): &Lent| Agreement::offered(key, split(sealed).0, options.sender);
    let agreements: Chunk<_> = items.iter().map(offered).collect();
    let peers = agreements.iter().flatten().flat_map(|agreement| agreement.parties.peers());
    let mut secrets = key.agree_each(peers);

    let mut last: Option<(&[u8], Schedule)> = None;
    let open = |(&agreement, (sealed, options, buffer)): (&Result<Agreement, _>, &Lent<'a, 'b>)| {
        let mut agreement = agreement?;
        agreement.receive(|_| secrets.next().unwrap_or_else(|| halt()))?;
        last.take_if(|(info, _)| *info != options.info);
        let (_, schedule) =
            last.get_or_insert_with(|| (options.info, Schedule::new(K::KEM_ID, options.info)));
        schedule.derive(&agreement, None).open(0, split(sealed).1, options.aad, buffer.take())
    };
    zip(&agreements, items).map(open).collect()
}
