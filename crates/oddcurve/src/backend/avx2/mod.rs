//! Four lanes on AVX2's 32-bit multiplier, for the batches of processors that lack IFMA.

#[cfg(test)]
mod bounds;
mod limbs;
mod vector;

use core::arch::x86_64::__cpuid;
use core::sync::atomic::{AtomicU8, Ordering};

use super::x86::Adx;
use super::{Arithmetic, Backend, Lanes, Mask, Pack, Prime, U256, invert_each, per_lane, routine};
use limbs::{Vector, limbs};
use vector::Ymm;

type Limbs = limbs::Limbs<Ymm>;

/// Proof that the processor has AVX2, and all that [`Adx`] needs.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    /// The token, if four lanes can run.
    #[inline]
    pub fn supported() -> Option<Self> {
        Adx::detect().map(|_| Self(()))
    }

    /// The token, if four lanes are worth using.
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        const UNKNOWN: u8 = 2;
        static SPLITS: AtomicU8 = AtomicU8::new(UNKNOWN);
        let token = Self::supported()?;
        if SPLITS.load(Ordering::Relaxed) == UNKNOWN {
            SPLITS.store(splits_vectors().into(), Ordering::Relaxed);
        }
        (SPLITS.load(Ordering::Relaxed) == 0).then_some(token)
    }
}

/// Whether the processor says that its vector units have 128 bits, as AMD's Zen 1 does.
#[cold]
#[allow(unused_unsafe, reason = "newer versions of Rust call `__cpuid` safe")]
fn splits_vectors() -> bool {
    const HIGHEST_LEAF: u32 = 0x8000_0000;
    const PERFORMANCE_HINTS: u32 = 0x8000_001a;
    // SAFETY: every x86-64 processor has the instruction, though an SGX enclave may not run it.
    let eax = |leaf| unsafe { __cpuid(leaf) }.eax;
    !cfg!(target_env = "sgx")
        && eax(HIGHEST_LEAF) >= PERFORMANCE_HINTS
        && eax(PERFORMANCE_HINTS) & 1 == 1
}

#[target_feature(enable = "avx2")]
fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Products are routines of their own: a formula with all of them inlined is slower.
impl Arithmetic for Avx2 {
    type Limbs = Limbs;
    type Lazy = Limbs;

    // The compiler ignores this attribute on `with_avx2`, and inlines it into other AVX2 code.
    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        // SAFETY: this type is only reached through a token, so the processor has AVX2.
        unsafe { with_avx2(body) }
    }

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> Limbs {
        limbs::from_words(&limbs!(|i| Ymm::splat(value.0[i]), for 0 1 2 3))
    }

    #[inline(always)]
    fn add<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        routine!(Self, limbs::reduce::<_, P>(&Self::add_lazy::<P>(a, b)))
    }

    #[inline(always)]
    fn sub<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        routine!(Self, Self::reduce::<P>(&Self::sub_lazy::<P>(a, b)))
    }

    #[inline(always)]
    fn mul<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        routine!(Self, limbs::mul::<_, P>(a, b))
    }

    #[inline(always)]
    fn square<P: Prime>(a: &Limbs) -> Limbs {
        routine!(Self, limbs::square::<_, P>(a))
    }

    #[inline(always)]
    fn square_times<P: Prime>(a: &Limbs, count: u32) -> Limbs {
        routine!(Self, {
            let mut power = *a;
            for _ in 0..count {
                power = limbs::square::<_, P>(&power);
            }
            power
        })
    }

    #[inline(always)]
    fn lazy(a: &Limbs) -> Limbs {
        *a
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        Self::mul::<P>(a, b)
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &Limbs) -> Limbs {
        Self::square::<P>(a)
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &Limbs, factor: u32) -> Limbs {
        limbs::mul_small::<_, P>(a, Ymm::splat(factor.into()))
    }

    #[inline(always)]
    fn add_lazy<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        limbs!(|i| a[i].add(b[i]))
    }

    #[inline(always)]
    fn sub_lazy<P: Prime>(a: &Limbs, b: &Limbs) -> Limbs {
        limbs!(|i| a[i].sub(b[i]))
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &Limbs, bits: u32) -> Limbs {
        limbs!(|i| a[i].shl(bits))
    }

    #[inline(always)]
    fn reduce<P: Prime>(a: &Limbs) -> Limbs {
        limbs::reduce_signed::<_, P>(a)
    }
}

/// What is rare in a batch goes to [`Adx`], one lane at a time.
impl Backend for Avx2 {
    /// The low four bits count.
    type Mask = u8;
    /// One byte for each lane.
    type Index = u32;

    #[inline(always)]
    fn select(mask: u8, a: &Limbs, b: &Limbs) -> Limbs {
        let bits = Ymm::load([1, 2, 4, 8]);
        let mask = Ymm::splat(mask.into()).and(bits).equals(bits);
        limbs!(|i| Ymm::select(mask, a[i], b[i]))
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[Limbs; K]], index: u32) -> [Limbs; K] {
        let index = Ymm::widen(index);
        let mut found = [[Ymm::splat(0); 9]; K];
        for (position, entry) in table.iter().enumerate() {
            let wanted = index.equals(Ymm::splat(position as u64));
            for (found, entry) in found.iter_mut().zip(entry) {
                *found = limbs!(|i| Ymm::select(wanted, entry[i], found[i]));
            }
        }
        found
    }

    fn is_zero<P: Prime>(a: &Limbs) -> u8 {
        Self::pack_masks(unpacked::<P>(a).map(|lane| Adx::is_zero::<P>(&lane)))
    }

    fn is_odd<P: Prime>(a: &Limbs) -> u8 {
        Self::pack_masks(unpacked::<P>(a).map(|lane| Adx::is_odd::<P>(&lane)))
    }

    fn is_square<P: Prime>(a: &Limbs) -> Option<u8> {
        let [a, b, c, d] = unpacked::<P>(a).map(|lane| Adx::is_square::<P>(&lane));
        Some(Self::pack_masks([a?, b?, c?, d?]))
    }

    fn invert<P: Prime>(a: &Limbs) -> Limbs {
        let mut lanes = unpacked::<P>(a).into();
        invert_each::<Adx, P, 4>(&mut lanes);
        routine!(Self, <Self as Pack<4>>::pack::<P>(per_lane(|i| lanes[i])))
    }
}

fn unpacked<P: Prime>(a: &Limbs) -> [U256; 4] {
    routine!(Avx2, <Avx2 as Pack<4>>::unpack::<P>(a))
}

impl Pack<4> for Avx2 {
    #[inline(always)]
    fn pack<P: Prime>(values: [U256; 4]) -> Limbs {
        limbs::from_words(&Ymm::transpose(limbs!(|i| Ymm::load(values[i].0), for 0 1 2 3)))
    }

    #[inline(always)]
    fn unpack<P: Prime>(a: &Limbs) -> [U256; 4] {
        let lanes = Ymm::transpose(limbs::join(&limbs::tighten::<_, P>(a)));
        limbs!(|i| U256(lanes[i].store()), for 0 1 2 3)
    }
}

impl Lanes<4> for Avx2 {
    #[inline(always)]
    fn pack_masks(masks: [Mask; 4]) -> u8 {
        (0..4).fold(0, |bits, i| bits | (masks[i].word() as u8 & (1 << i)))
    }

    #[inline(always)]
    fn unpack_masks(mask: u8) -> [Mask; 4] {
        per_lane(|i| Mask::from_low_bit(u64::from(mask) >> i))
    }

    #[inline(always)]
    fn pack_indices(indices: [u8; 4]) -> u32 {
        u32::from_le_bytes(indices)
    }
}
