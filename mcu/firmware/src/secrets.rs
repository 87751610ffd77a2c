//! The scheme's part of the list in `crates/operations`, and leaks that prove the checks.

use core::arch::asm;
use core::hint::black_box;

use oddcurve::Error;
use oddcurve_operations::{Check, Scheme, Secret, operations};

const SCHEME: Scheme = Scheme::named(crate::NAME);

/// The address and length of each operation's name.
type Names = [[usize; 2]; 128];

/// The traces are cut where this is called. After an operation, it is told where its frame ended.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn mark(end: usize) {
    // SAFETY: does nothing.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("nop", in("r0") end);
        #[cfg(target_arch = "riscv32")]
        asm!("nop", in("a0") end);
    }
}

/// Runs each operation between two marks.
fn run(list: fn(&Secret, Check) -> Result<(), Error>, names: &mut Names, sample: usize) -> bool {
    let Some(&secret) = Secret::SAMPLES.get(sample) else { return false };
    let mut names = names.iter_mut();
    let outcome = list(black_box(&secret), &mut |name, operation| {
        if let Some(slot) = names.next() {
            *slot = [name.as_ptr().expose_provenance(), name.len()];
        }
        mark(0);
        mark(operation.run());
    });
    outcome.is_ok()
}

#[inline(never)]
fn copy(key: &[u8; 32]) {
    black_box(&mut { *key });
}

fn leaks(secret: &Secret, check: Check) -> Result<(), Error> {
    let byte = secret.0[0];
    let (word, table) = (u32::from(byte), [0u8; 256]);
    operations! { check;
        "branch" => (0..byte & 3).for_each(|i| _ = black_box(i));
        "index" => black_box(&table)[usize::from(byte)];
        "store" => black_box(&mut [0u8; 256])[usize::from(byte)] = 1;
        #[cfg(target_arch = "arm")]
        // SAFETY: reads a word of a table.
        "load multiple" => unsafe {
            let words = [0u32; 257];
            asm!("ldm r0!, {{r1}}", inout("r0") &words[usize::from(byte)] => _, out("r1") _);
        };
        #[cfg(all(target_arch = "arm", target_has_atomic = "8"))]
        // SAFETY: may read a byte of the table. ARMv7-M has both atomics and conditional loads.
        "conditional load" => unsafe {
            asm!("tst {}, #1", "it ne", "ldrbne {1}, [{1}]", in(reg) word, inout(reg) table.as_ptr() => _);
        };
        #[cfg(all(target_arch = "arm", target_has_atomic = "8"))]
        // SAFETY: only changes its register.
        "conditional move" => unsafe { asm!("tst {0}, #1", "it ne", "movne {0}, #0", inout(reg) word => _) };
        "long multiply" => u64::from(word) * u64::from(black_box(!0u32));
        "division" => black_box(!0u32).checked_div(word);
        "key on the stack" => copy(secret.halves()[0]);
    }
    Ok(())
}

entries! {
    fn on_secrets(names: &mut Names, sample: usize) -> bool {
        run(SCHEME.on_secrets, names, sample)
    }

    fn planted_leaks(names: &mut Names, sample: usize) -> bool {
        run(leaks, names, sample)
    }

    fn on_public_data() -> bool {
        SCHEME.on_public_data.is_none_or(|run| run() == Ok(true))
    }

    fn scheme_count() -> usize {
        const { Scheme::ALL.len() }
    }
}
