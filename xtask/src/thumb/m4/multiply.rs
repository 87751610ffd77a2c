//! Products of 256-bit numbers, and their reduction.
//!
//! `umaal lo, hi, x, y` sets hi:lo to x y + lo + hi, which never overflows, since
//! (2^32 - 1)^2 + 2 (2^32 - 1) = 2^64 - 1. So a product needs no carry flag: each partial product
//! absorbs two pending words of its column, and leaves one there and one in the next column.

use std::array;

use super::SCRATCH;
use super::registers::{Code, LR, Word};
use crate::asm::Asm;

/// How many words of an operand the first pass takes: as many as the registers allow.
const SPLIT: usize = 5;

/// A 512-bit sum in progress.
#[derive(Default)]
struct Columns {
    /// The words still to be added up at each weight 2^(32 i).
    pending: [Vec<Word>; 16],
}

impl Columns {
    /// Adds x y to a column, without absorbing anything.
    fn start(&mut self, code: &mut Code, column: usize, x: Word, y: Word) {
        let (low, high) = (code.word(), code.word());
        code.push("umull $0, $1, $2, $3", 2, &[low, high, x, y]);
        self.pending[column].push(low);
        self.pending[column + 1].push(high);
    }

    /// Adds x y to a column.
    fn add(&mut self, code: &mut Code, column: usize, x: Word, y: Word) {
        let [high, low] =
            [(); 2].map(|()| self.pending[column].pop().unwrap_or_else(|| zero(code)));
        code.umaal([low, high, x, y]);
        self.pending[column].push(low);
        self.pending[column + 1].push(high);
    }

    fn finish(self) -> [Word; 16] {
        self.pending.map(|words| {
            assert_eq!(words.len(), 1, "this order leaves words unabsorbed");
            words[0]
        })
    }
}

fn zero(code: &mut Code) -> Word {
    let word = code.word();
    code.push("mov.w $0, #0", 1, &[word]);
    word
}

/// Multiplies r0-r7 by the number at r8, in two passes that each keep part of a in registers.
fn product(code: &mut Code) -> [Word; 16] {
    let a: [Word; 8] = array::from_fn(|i| code.argument(i));
    let pointer = code.argument(8);
    let mut columns = Columns::default();
    for part in [0..SPLIT, SPLIT..8] {
        for j in 0..8 {
            let b = code.element(pointer, j);
            for i in part.clone() {
                if j == 0 && i < SPLIT {
                    columns.start(code, i + j, a[i], b);
                } else {
                    columns.add(code, i + j, a[i], b);
                }
            }
        }
    }
    columns.finish()
}

/// Squares r0-r7, with 36 multiplications.
///
/// With B = 2^32, a^2 is the sum over j of a_j B^j (a_j B^j + 2 (a mod B^j)). If d_i are the words
/// of 2a, then 2 (a mod B^j) is d_0 .. d_(j-1), plus B^j if the top bit of a_(j-1) is set. So
/// each word is doubled in place once it has been squared, and that bit adds a_j to column 2j.
fn square_product(code: &mut Code) -> [Word; 16] {
    let a: [Word; 8] = array::from_fn(|i| code.argument(i));
    let triangle = |from, to| (from..to).flat_map(move |j| (from..=j).map(move |i| (i, j)));
    // The low triangle, the rectangle by rows that each retire a word, then the high triangle.
    let rectangle = (0..SPLIT).flat_map(|i| (SPLIT..8).map(move |j| (i, j)));
    let order = triangle(0, SPLIT).chain(rectangle).chain(triangle(SPLIT, 8));

    let mut columns = Columns::default();
    let mut doubled = 0;
    for (i, j) in order {
        if i < j && i == doubled {
            let extra = code.word();
            code.push("and $0, $1, $2, asr #31", 1, &[extra, a[i + 1], a[i]]);
            columns.pending[2 * i + 2].push(extra);
            // Nothing else here changes the carry flag.
            let add = if i == 0 { "adds" } else { "adcs" };
            code.push(&format!("{add}.w $0, $0, $0"), 1, &[a[i]]);
            doubled += 1;
        }
        if j == 0 {
            columns.start(code, 0, a[0], a[0]);
        } else {
            columns.add(code, i + j, a[i], a[j]);
        }
    }
    columns.finish()
}

/// Leaves low + 2m high in r0-r7, reduced to below 2^255 + 2^241.
///
/// The top word goes first. What it holds from bit 255 up is at most 4m + 1; times m that is below
/// 2^32, and enters the other words as their first carry. Their last carry is at most 2m + 1,
/// which the top word, now below 2^31, can take.
fn reduce(code: &mut Code, words: [Word; 16]) -> Vec<Word> {
    let (low, high) = words.split_at(8);
    let (factor, m) = (code.word(), code.word());
    code.push("movw $0, #2 * M", 1, &[factor]);
    let carry = zero(code);
    code.umaal([low[7], carry, high[7], factor]);
    code.push("adds.w $0, $0, $0", 1, &[low[7]]);
    code.push("adc.w $0, $0, $0", 1, &[carry]);
    code.push("movw $0, #M", 1, &[m]);
    code.push("mul $0, $0, $1", 1, &[carry, m]);
    for i in 0..7 {
        code.pin(low[i], i);
        code.umaal([low[i], carry, high[i], factor]);
    }
    let top = code.word();
    code.pin(top, 7);
    code.push("add.w $0, $1, $2, lsr #1", 1, &[top, carry, low[7]]);
    [&low[..7], &[top]].concat()
}

fn reduced(asm: &mut Asm, product: fn(&mut Code) -> [Word; 16]) {
    let mut code = Code::default();
    let link = code.argument(LR);
    let words = product(&mut code);
    let result = reduce(&mut code, words);
    code.push("bx $0", 0, &[vec![link], result].concat());
    code.emit(asm, SCRATCH);
}

pub fn mul(asm: &mut Asm) {
    reduced(asm, product);
}

pub fn square(asm: &mut Asm) {
    reduced(asm, square_product);
}

/// `(out[16], a, b)`: a loop over the words of b, small since scalar arithmetic is rare.
/// `out` must not overlap the operands.
pub fn mul_wide(asm: &mut Asm) {
    asm.instructions("add r3, r0, #32; push <r3-r11, lr>; ldm r1, <r4-r11>; mov r12, r2");
    asm.instructions("movs r1, #0");
    for i in 0..8 {
        asm.instructions(&format!("str r1, [r0, #{}]", 4 * i));
    }
    asm.instructions(".p2align 2");
    asm.label(1);
    asm.instructions("ldr lr, [r12], #4");
    for i in (0..8).step_by(2) {
        let (first, second) = (4 * i, 4 * i + 4);
        asm.instructions(&format!(
            "ldr r2, [r0, #{first}]; ldr r3, [r0, #{second}];
             umaal r2, r1, r{}, lr; umaal r3, r1, r{}, lr;
             str r2, [r0, #{first}]; str r3, [r0, #{second}]",
            4 + i,
            5 + i
        ));
    }
    asm.instructions("str r1, [r0, #32]; adds r0, #4; movs r1, #0");
    asm.instructions("ldr r2, [sp]; cmp r0, r2; bne 1b; pop <r3-r11, pc>");
}
