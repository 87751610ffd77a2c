//! The instructions that the compiler would not choose by itself.
//!
//! Arm lists each of them among those that take data-independent time.

/// Assembly that computes from registers to registers, and touches nothing else but the flags.
macro_rules! registers {
    ($($assembly:tt)*) => {
        // SAFETY: a register block, whose instructions every AArch64 processor has.
        unsafe { core::arch::asm!($($assembly)* options(pure, nomem, nostack)) }
    };
}
pub(super) use registers;

/// One chain of carries or borrows. `adcs x, y;` adds y to the variable x, and `adcs x;` adds zero.
///
/// If it starts with `[x]`, the first carry is the top bit of x, which must be one of its variables.
/// If it ends in `=> if cs, value` or `=> if cc, value`, it yields the value if the carry flag is then
/// set or clear, and otherwise zero. A borrow clears the flag.
macro_rules! chain {
    (@operand) => { "xzr" };
    (@operand $operand:expr) => { "{}" };
    (@run [$($start:ident)?] [$($op:ident $word:ident $(, $operand:expr)?;)+] $last:expr, $($more:tt)*) => {
        $crate::backend::aarch64::instructions::registers!(
            $(concat!("cmn {", stringify!($start), "}, {", stringify!($start), "}"),)?
            $(concat!(
                stringify!($op), " {", stringify!($word), "}, {", stringify!($word), "}, ",
                chain!(@operand $($operand)?),
            ),)+
            $last,
            $($(in(reg) $operand,)?)+
            $($word = inout(reg) $word,)+
            $($more)*
        )
    };
    ($([$start:ident])? $($op:ident $word:ident $(, $operand:expr)?;)+) => {
        chain!(@run [$($start)?] [$($op $word $(, $operand)?;)+] "",)
    };
    ($($op:ident $word:ident $(, $operand:expr)?;)+ => if $flag:ident, $value:expr) => {{
        let result: u64;
        chain!(
            @run [] [$($op $word $(, $operand)?;)+]
            concat!("csel {result}, {value}, xzr, ", stringify!($flag)),
            value = in(reg) $value, result = lateout(reg) result,
        );
        result
    }};
}
pub(super) use chain;

/// |a - b|, and all ones if a < b.
#[inline(always)]
pub fn word_distance(a: u64, b: u64) -> (u64, u64) {
    let (distance, sign);
    registers!(
        "subs {0}, {2}, {3}", "cneg {0}, {0}, cc", "csetm {1}, cc",
        lateout(reg) distance, lateout(reg) sign, in(reg) a, in(reg) b,
    );
    (distance, sign)
}

/// The low and high words of a b. Left to itself, the compiler starts all of a formula's products
/// early, and spills them.
#[inline(always)]
pub fn mul_words(a: u64, b: u64) -> [u64; 2] {
    let (low, high);
    registers!(
        "mul {low}, {a}, {b}", "umulh {high}, {a}, {b}",
        low = out(reg) low, high = lateout(reg) high, a = in(reg) a, b = in(reg) b,
    );
    [low, high]
}

/// The product of the low halves of `a` and `b`, plus `addend`.
#[inline(always)]
pub fn mul_add_halves(a: u64, b: u64, addend: u64) -> u64 {
    let sum;
    registers!(
        "umaddl {}, {:w}, {:w}, {}",
        lateout(reg) sum, in(reg) a, in(reg) b, in(reg) addend,
    );
    sum
}

/// The product of the low halves of `a` and `b`.
#[inline(always)]
pub fn mul_halves(a: u64, b: u64) -> u64 {
    let product;
    registers!("umull {}, {:w}, {:w}", lateout(reg) product, in(reg) a, in(reg) b,);
    product
}

/// The same, with the halves read as signed.
#[inline(always)]
pub fn mul_signed_halves(a: u64, b: u64) -> u64 {
    let product;
    registers!("smull {}, {:w}, {:w}", lateout(reg) product, in(reg) a, in(reg) b,);
    product
}

/// Returns `word`, hidden so that the compiler cannot merge a shift into the sum that follows. Such a
/// sum would wait for the multiplier's pipe.
#[inline(always)]
pub fn alone(word: u64) -> u64 {
    crate::backend::mask::opaque(word)
}
