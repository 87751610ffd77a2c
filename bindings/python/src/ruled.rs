//! The rules that a public key keeps from its decoding. Only Ed25519 has any but the default.

use oddcurve_facade::batch::Items;
use oddcurve_facade::{Options, PublicKey, Result, Rules};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::Bytes;
use crate::column::Column;
use crate::error::OrRaise;
use crate::keywords::Keywords;

/// A key, prepared or not, and the rules of a verification that names none.
pub struct Ruled<K> {
    pub key: K,
    pub rules: Rules,
}

impl<K> Ruled<K> {
    /// Another form of the key, with the same rules.
    pub fn map<T>(&self, change: impl FnOnce(&K) -> T) -> Ruled<T> {
        Ruled { key: change(&self.key), rules: self.rules }
    }

    /// What ends its pickle: nothing for the default rules, and otherwise their number.
    pub fn suffix(&self) -> Vec<u8> {
        (0..).zip(Rules::ALL).skip(1).filter(|(_, r)| *r == self.rules).map(|(n, _)| n).collect()
    }
}

impl<K: PublicKey> PublicKey for Ruled<K> {
    fn encoding(&self) -> [u8; 32] {
        self.key.encoding()
    }
}

/// A pickle without its [`Ruled::suffix`], and the rules.
pub fn split(pickled: &[u8]) -> (&[u8], Rules) {
    let last = pickled.split_last().filter(|_| pickled.len() > 32);
    last.and_then(|(&number, rest)| Some((rest, Rules::numbered(number.into()).ok()?)))
        .unwrap_or((pickled, Rules::Strict))
}

/// The rules of a batch's keys: those of the first items, and then one set for all the rest.
pub struct Kept(Vec<Rules>, Rules);

impl Kept {
    pub fn of(&self, position: usize) -> Rules {
        *self.0.get(position).unwrap_or(&self.1)
    }
}

/// Reads one key object for all of `count` items, or a column of objects and encodings.
pub fn keys(
    keys: &Bound<'_, PyAny>,
    count: usize,
    key_object: fn(&Bound<'_, PyAny>) -> Option<Ruled<[u8; 32]>>,
) -> PyResult<(Column, Kept)> {
    if let Some(Ruled { key, rules }) = key_object(keys) {
        return Ok((Column::same(Bytes::Encoding(key), count), Kept(Vec::new(), rules)));
    }
    let mut kept = Vec::new();
    let column = Column::of_objects("keys", keys, Some(32), |item| {
        let object = if item.is_instance_of::<PyBytes>() { None } else { key_object(item) };
        kept.push(object.as_ref().map_or(Rules::Strict, |object| object.rules));
        object.map_or_else(|| Bytes::stable(item), |object| Ok(Bytes::Encoding(object.key)))
    })?;
    Ok((column, Kept(kept, Rules::Strict)))
}

/// Verifies a chunk, in runs of items with the same rules: the keywords', or else `kept` of the
/// item's position in the chunk. `verify` also takes the position of its run.
pub fn in_runs<const N: usize>(
    keywords: &Keywords,
    kept: impl Fn(usize) -> Rules,
    items: Items<'_, N>,
    verdicts: &mut [Result],
    verify: impl Fn(usize, Items<'_, N>, &Options<'_>, &mut [Result]) -> Result,
) -> PyResult<()> {
    let mut options = keywords.options()?;
    let rules = |index| keywords.rules_or(kept(index));
    let mut start = 0;
    // Even an empty batch has its options checked.
    loop {
        let mut end = start;
        if start < items.len() {
            options.rules = rules(start);
            end += (start..items.len()).take_while(|&index| rules(index) == options.rules).count();
        }
        verify(start, &items[start..end], &options, &mut verdicts[start..end]).or_raise()?;
        if end == items.len() {
            return Ok(());
        }
        start = end;
    }
}
