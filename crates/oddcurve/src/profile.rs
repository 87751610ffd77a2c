//! Every choice of a size or a method that depends on how much memory there is.
//!
//! `build.rs` picks `tiny` for microcontrollers and `host` elsewhere. Under `cfg(tiny)`, some
//! functions also stay out of line, to keep their temporaries off their callers' frames.

use crate::backend::Depth;

pub struct Profile {
    /// The items of a batch that share one inversion.
    pub chunk: usize,
    /// The multiples of a point in a table for secret digits, in one lane. Tables in several lanes
    /// take much longer to scan, so they have fewer.
    pub window_entries: usize,
    pub window_entries_in_lanes: usize,
    /// The odd multiples of a point in a table for public digits.
    pub sliding_entries: usize,
    /// The points of a sum that share a run of doublings in Straus's method.
    pub sharing: usize,
    /// The buckets of Pippenger's method, of 128 bytes each, and those of all lanes together.
    /// Without a heap they must leave room in a thread of 128 KiB.
    pub buckets: usize,
    pub buckets_in_lanes: usize,
    /// The bytes of messages that one signature copies at a time, and a batch.
    pub copied: usize,
    pub copied_in_batches: usize,
    /// Whether to prefer less stack and fewer formulas to speed: tables of four entries, a ladder
    /// where it beats them, and an addition in place of a doubling that nothing else needs.
    pub compact: bool,
    /// Whether there is flash for a fused formula that two others could stand in for.
    pub spare_flash: bool,
}

const HOST: Profile = Profile {
    chunk: 32,
    window_entries: 16,
    window_entries_in_lanes: 8,
    sliding_entries: 8,
    sharing: 16,
    buckets: 512,
    buckets_in_lanes: if cfg!(feature = "alloc") { 1024 } else { 512 },
    copied: 2 << 10,
    copied_in_batches: 17 << 10,
    compact: false,
    spare_flash: true,
};

const TINY: Profile = Profile {
    chunk: 1,
    window_entries: 8,
    sliding_entries: 4,
    sharing: 2,
    buckets: 16,
    copied: 128,
    copied_in_batches: 128,
    compact: true,
    spare_flash: cfg!(medium_tables),
    ..HOST
};

pub const PROFILE: Profile = if cfg!(tiny) { TINY } else { HOST };

/// How much stack the guard of each kind of operation clears, in bytes.
///
/// A figure is what an optimised build uses, with about a quarter to spare on a host. Clearing costs
/// time, and on a microcontroller it counts towards the operation's stack. If a figure is too small,
/// the residue checks fail and say how deep the secrets lie.
pub mod depth {
    use super::Depth;

    const SMALL: bool = cfg!(all(tiny, target_pointer_width = "32"));

    /// A line has the depth on a microcontroller, on a host, and on a host whose points are in
    /// vectors. The last is 0 for an operation that multiplies in no vector.
    macro_rules! depths {
        ($($(#[$doc:meta])* $name:ident $small:literal $narrow:literal $wide:literal)*) => {$(
            $(#[$doc])*
            #[allow(dead_code, reason = "features leave some out")]
            pub const $name: Depth<{ if SMALL { $small } else { $narrow } }, $wide> = Depth;
        )*};
    }

    depths! {
        /// Work on public data needs no guard.
        PUBLIC              0       0       0

        SCALAR            512     768       0
        ADDITION         1024    1536       0
        /// An inversion or a square root, and so an encoding.
        CODING           1024    2560       0
        HASH             1024    3072       0
        HASH_TO_GROUP    2048    4096       0
        FIXED_BASE       1024    5120   13312
        ANY_BASE         2000    9216   11264
        LADDER           1000    3072    3072
        SUM              4096   59392   65536

        KEY              1600    6144    8192
        SIGNATURE        1800   10240   12288
        TWO_PASSES       4096    8192   15360
        /// One piece of a message in two passes.
        SHARED_PIECE     1024    5120       0
        ED25519          2500   10240   17408
        X25519_KEY       2000    6144   14336
        P224             2500    7168       0
        IBS              2500    7168   15360
        IBS_IMPORT       3000    8192   15360
        IBS_SIGNATURE    2500   11264   18432

        /// Multiples of the generator, and ladders.
        BATCH            4096   44032   47104
        BATCH_ENCODING   4096   37888   39936
        BATCH_DECODING   4096   60416   65536
        BATCH_HASHING    4096   61440   64512
        BATCH_PRODUCTS   4096   50176   82944
        BATCH_SIGNING    4096   79872   80896
        /// Less is spare here, to stay within a thread of 128 KiB.
        BATCH_IBS        4096   92160   95232
    }
}
