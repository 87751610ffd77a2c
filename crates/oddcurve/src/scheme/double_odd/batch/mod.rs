//! Batches: the public calls, and the work on each chunk.

mod calls;
pub(crate) mod chunks;

pub(crate) use calls::calls;
