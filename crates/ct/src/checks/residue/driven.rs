//! The same rule for a built library.

use anyhow::Result;
use oddcurve_operations::{Scheme, Secret};

use super::{DeadStack, Remains};
use crate::checks::driver::{self, Words};
use crate::checks::{Report, Selection};

pub fn check(selection: &Selection, report: &mut Report) -> Result<()> {
    let compare = |scheme: &Scheme, selection: &Selection| {
        let secrets = [1, 2].map(Secret::random);
        driver::compare(
            scheme,
            selection,
            &secrets,
            |call| Ok(Remains::of(call)),
            Remains::difference,
        )
    };
    driver::catch_planted(["stack", "heap"], |name, selection| {
        let verdicts = compare(&driver::IN_RESIDUE, selection)?;
        Ok(
            matches!(&verdicts[..], [(_, Some(place))] if place.contains("heap") == (name == "heap")),
        )
    })?;
    let mut verdicts = compare(&driver::OPERATIONS, selection)?;
    verdicts.retain(|(name, _)| !name.ends_with("(traced only)"));
    driver::judge(verdicts, report);
    Ok(())
}

impl Words for Remains {
    fn to_words(&self) -> Vec<u64> {
        let DeadStack { words, callers } = &self.stack;
        let heap = self.heap.iter().map(|&byte| byte.into());
        [*callers as u64, words.len() as u64].iter().chain(words).copied().chain(heap).collect()
    }

    fn from_words(words: &[u64]) -> Self {
        let (stack, heap) = words[2..].split_at(words[1] as usize);
        Self {
            stack: DeadStack { words: stack.to_vec(), callers: words[0] as usize },
            heap: heap.iter().map(|&byte| byte as u8).collect(),
        }
    }
}
