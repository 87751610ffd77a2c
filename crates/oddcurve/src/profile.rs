//! Every choice of a size or a method that depends on how much memory there is.
//!
//! `build.rs` picks `tiny` for microcontrollers and `host` elsewhere. Under `cfg(tiny)`, some
//! functions also stay out of line, to keep their temporaries off their callers' frames.

use crate::backend::Depth;

pub struct Profile {
    /// The items of a batch that share one inversion.
    pub chunk: usize,
    /// The items that prepared keys and Ed25519 verify together, and the points of a table or a long
    /// sum that share an inversion, if there is a heap.
    pub long_chunk: usize,
    /// The multiples of a point in a table for secret digits, in one lane. Tables in several lanes
    /// take much longer to scan, so they have fewer.
    pub window_entries: usize,
    pub window_entries_in_lanes: usize,
    /// The odd multiples of a point in a table for public digits.
    pub sliding_entries: usize,
    /// The same for a message that came in pieces, whose verifier lies on the stack too.
    pub sliding_entries_in_pieces: usize,
    /// The points of a sum that share a run of doublings in Straus's method.
    pub sharing: usize,
    /// The buckets of Pippenger's method, of 128 bytes each, and those of all lanes together.
    /// Without a heap they must leave room in a thread of 128 KiB.
    pub buckets: usize,
    pub buckets_in_lanes: usize,
    /// The bytes of messages that one signature copies at a time, and a batch.
    pub copied: usize,
    pub copied_in_batches: usize,
    /// The blocks of ChaCha20 that a sealed frame starts with. In vectors, four cost as much as one.
    #[cfg_attr(not(feature = "seal"), allow(dead_code))]
    pub keystream_blocks: usize,
    /// Whether to prefer less stack and fewer formulas to speed: tables of four entries, a ladder
    /// where it beats them, and an addition in place of a doubling that nothing else needs.
    pub compact: bool,
    /// Whether there is flash for a fused formula that two others could stand in for.
    pub spare_flash: bool,
}

const HOST: Profile = Profile {
    chunk: 32,
    long_chunk: 256,
    window_entries: 16,
    window_entries_in_lanes: 8,
    sliding_entries: 8,
    sliding_entries_in_pieces: 8,
    sharing: 16,
    buckets: 512,
    buckets_in_lanes: if cfg!(heap) { 1024 } else { 512 },
    copied: 2 << 10,
    copied_in_batches: 17 << 10,
    keystream_blocks: 4,
    compact: false,
    spare_flash: true,
};

const TINY: Profile = Profile {
    chunk: 1,
    long_chunk: 1,
    window_entries: 8,
    sliding_entries: 4,
    sliding_entries_in_pieces: 2,
    sharing: 2,
    buckets: 16,
    copied: 128,
    copied_in_batches: 128,
    keystream_blocks: 1,
    compact: true,
    spare_flash: cfg!(medium_tables),
    ..HOST
};

pub const PROFILE: Profile = if cfg!(tiny) { TINY } else { HOST };

/// The entries of a key's table in verification, for a whole message and for one in pieces.
pub const WHOLE: usize = PROFILE.sliding_entries;
pub const IN_PIECES: usize = PROFILE.sliding_entries_in_pieces;

/// Schemes whose operations take about the same stack on a microcontroller.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "features leave some out")]
pub enum Family {
    Jq255,
    Do255,
    Curve25519,
}

/// The depth of one kind of operation in each [`Family`].
#[derive(Clone, Copy)]
pub struct Depths<const NARROW: usize, const WIDE: usize>([usize; 3]);

impl<const NARROW: usize, const WIDE: usize> Depths<NARROW, WIDE> {
    #[inline(always)]
    pub const fn of(self, family: Family) -> Depth<NARROW, WIDE> {
        Depth::new(self.0[family as usize])
    }
}

/// How much stack the guard of each kind of operation clears, in bytes.
///
/// A figure is what an optimised build uses, with about a quarter to spare on a host. Clearing costs
/// time, and on a microcontroller it counts towards the operation's stack. So there a figure is the
/// most that any core and table size uses, plus 48 bytes, or what the limits in `mcu/schemes.py` leave.
/// If a figure is too small, the residue checks fail and say how deep the secrets lie.
pub mod depth {
    use super::{Depth, Depths};
    use crate::backend::{Arithmetic, Portable};

    /// The figure for this build. That of a microcontroller was measured on Cortex-M at
    /// `opt-level = "s"`. Other levels, and arithmetic without assembly, have larger frames.
    const fn bytes(small: usize, host: usize) -> usize {
        match cfg!(all(tiny, target_pointer_width = "32")) {
            // There an element takes 72 bytes in place of 32.
            false if cfg!(wasm32) => host / 4 * 9,
            false => on_host(host),
            true if small == 0 || Portable::FUSES && cfg!(opt_level_s) => small,
            true if Portable::FUSES => small + small / 4 + 256,
            true => small + small / 2 + 512,
        }
    }

    /// A host's figure is for `opt-level` 2 and 3. Optimising for size gives larger frames.
    const fn on_host(bytes: usize) -> usize {
        match cfg!(for_size) {
            false => bytes,
            true if bytes < 24 << 10 => 2 * bytes,
            true => bytes + (24 << 10),
        }
    }

    /// What a small step takes on a host: nothing, where it is all inlined.
    const STEP: usize = if cfg!(inlined_steps) { 0 } else { 1024 };

    const fn larger(a: usize, b: usize) -> usize {
        if a > b { a } else { b }
    }

    /// A line has the depth on a microcontroller, on a host, and on a host whose points are in
    /// vectors. The first may be one for each [`Family`](super::Family), with 0 for one that lacks
    /// the operation. The last is 0 for an operation that multiplies in no vector.
    macro_rules! depths {
        ($($(#[$doc:meta])* $name:ident $small:tt $host:tt $wide:literal)*) => {$(
            depths!(@line #[allow(dead_code, reason = "features leave some out")] $(#[$doc])*
                $name $small $host $wide);
        )*};
        (@line $(#[$meta:meta])* $name:ident [$a:tt $b:tt $c:tt] $host:tt $wide:tt) => {
            $(#[$meta])*
            pub const $name: Depths<{ bytes(larger($a, larger($b, $c)), $host) }, { on_host($wide) }> =
                Depths([bytes($a, $host), bytes($b, $host), bytes($c, $host)]);
        };
        (@line $(#[$meta:meta])* $name:ident $small:tt $host:tt $wide:tt) => {
            $(#[$meta])*
            pub const $name: Depth<{ bytes($small, $host) }, { on_host($wide) }> = Depth::new(bytes($small, $host));
        };
    }

    depths! {
        /// Work on public data needs no guard.
        PUBLIC                         0       0       0

        /// A step that most hosts' release builds do in registers, in the frame of its caller.
        SMALL_STEP                   264    STEP       0
        /// One that a microcontroller does in its caller's frame too.
        INLINE_STEP                    0    STEP       0
        SCALAR          [ 600  600  592]     768       0
        ADDITION        [1208 1208 1488]    1536       0
        /// An inversion or a square root, and so an encoding.
        CODING          [1312 1504 1608]    2560       0
        HASH            [ 800 1552    0]    3072       0
        HASH_TO_GROUP   [2096 2488 1848]    4096       0
        /// RFC 9380's expansion, and the map to ristretto255.
        XMD                         2400    6144       0
        FIXED_BASE      [ 936  936 1520]    5120   13312
        ANY_BASE        [1592 1592 1760]    9216   11264
        EXCHANGE        [1896 1896    0]    9216   11264
        /// An exchange that keeps the points of its doublings.
        ISOGENIES                      0    9216   36864
        UNGUESSABLE     [2096 2208    0]    9216   11264
        LADDER          [ 896 1736 1176]    3072    3072
        /// Link-time optimisation merges its frames, which adds a quarter.
        SUM             [5256 5256 5616]   86016   98304

        KEY             [1264 1400    0]    6144   11776
        SIGNATURE       [1400 1640    0]   10240   15360
        /// The end of a signature whose message came in pieces.
        STREAMED        [1704 1888    0]   10240   15360
        TWO_PASSES      [2592 3584 3104]    8192   15360
        /// One piece of a message in two passes.
        SHARED_PIECE                 696    5120       0
        ED25519_KEY                 1400   10240   17408
        ED25519                     1704   10240   17408
        /// A signature in any variant, which may hash its message first.
        ED25519_ANY                 2632   10240   17408
        X25519_KEY                  1400    6144   14336
        P224                        3872    7168       0
        NISTP224                    3992    7168       0
        P224_BYTES                   192     768       0
        IBS             [1848    0 2368]    7168   15360
        IBS_IMPORT      [3256    0 3800]    8192   15360
        IBS_SIGNATURE   [1600    0 1912]   11264   18432
        IBS_EXTRACTION  [1824    0 2344]   11264   18432
        /// Sealing and opening, but for their exchanges; and one frame or export of a context.
        SEAL                        2880    8192    8192
        FRAME                       1400    6144    6144

        /// Multiples of the generator, and ladders. A microcontroller's batches are single calls.
        BATCH                          0   69632   86016
        BATCH_SCALARS                  0   12288       0
        BATCH_ENCODING                 0   33792   39936
        BATCH_DECODING                 0   37888   65536
        BATCH_HASHING                  0   61440   64512
        BATCH_XMD                      0   77824   80896
        BATCH_PRODUCTS                 0   50176   82944
        BATCH_OPENING                  0   24576   24576
        /// Less is spare in these two, to stay within a thread of 128 KiB.
        BATCH_SIGNING                  0   94208  107520
        BATCH_IBS                      0   92160  104448
    }
}
