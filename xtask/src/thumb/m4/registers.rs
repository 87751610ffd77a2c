//! Register allocation for the straight-line multiplications.
//!
//! A store takes one cycle. A load takes one after another load, and two otherwise. So the
//! allocator evicts the word needed last, and moves each load up to the previous one if it can.

use crate::asm::{Asm, emit};

/// A 32-bit variable.
pub type Word = usize;

const REGISTERS: usize = 14;
const NAMES: [&str; REGISTERS] =
    ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "lr"];
pub const LR: usize = 13;
/// How many ways of breaking ties are compared.
const ATTEMPTS: usize = 6000;
const UMAAL: &str = "umaal $0, $1, $2, $3";

#[derive(Clone, Default)]
struct Variable {
    /// Where memory holds the current value: a pointer (or else sp), and an offset.
    home: Option<(Option<Word>, usize)>,
    /// The first instruction before which `home` may be read.
    stored: usize,
    /// The register that it must be in, from a given instruction on.
    pin: Option<(usize, usize)>,
}

struct Instruction {
    /// `$0` to `$3` stand for the operands.
    text: String,
    operands: Vec<Word>,
    /// How many of the operands, from the first, are written.
    written: usize,
}

/// Instructions over any number of variables.
#[derive(Default)]
pub struct Code {
    variables: Vec<Variable>,
    instructions: Vec<Instruction>,
    arguments: [Option<Word>; REGISTERS],
}

impl Code {
    pub fn word(&mut self) -> Word {
        self.variables.push(Variable::default());
        self.variables.len() - 1
    }

    pub fn argument(&mut self, register: usize) -> Word {
        let word = self.word();
        self.arguments[register] = Some(word);
        word
    }

    /// Word `index` of an array that does not change.
    pub fn element(&mut self, pointer: Word, index: usize) -> Word {
        let word = self.word();
        self.variables[word].home = Some((Some(pointer), 4 * index));
        word
    }

    /// Keeps a word in the given register wherever it is used from here on.
    pub fn pin(&mut self, word: Word, register: usize) {
        self.variables[word].pin = Some((self.instructions.len(), register));
    }

    pub fn push(&mut self, text: &str, written: usize, operands: &[Word]) {
        self.instructions.push(Instruction {
            text: text.into(),
            operands: operands.to_vec(),
            written,
        });
    }

    pub fn umaal(&mut self, operands: [Word; 4]) {
        self.push(UMAAL, 2, &operands);
    }

    /// Emits the fastest allocation found, which may spill to `scratch` bytes at sp.
    pub fn emit(&self, asm: &mut Asm, scratch: usize) {
        let mut uses = vec![Vec::new(); self.variables.len()];
        for (now, instruction) in self.instructions.iter().enumerate() {
            for &word in &instruction.operands {
                uses[word].push(now);
                if let Some((Some(pointer), _)) = self.variables[word].home {
                    uses[pointer].push(now);
                }
            }
        }
        // Each instruction has a seed that breaks its ties. Climb by changing a few at a time.
        let mut random = 0;
        let mut seeds = vec![0; self.instructions.len()];
        let mut best = Allocator::run(self, &uses, &seeds);
        for _ in 0..ATTEMPTS {
            let mut changed = seeds.clone();
            for _ in 0..3 {
                changed[next(&mut random) % seeds.len()] = next(&mut random) as u64;
            }
            let attempt = Allocator::run(self, &uses, &changed);
            if attempt.overhead() <= best.overhead() {
                (best, seeds) = (attempt, changed);
            }
        }
        assert!(4 * best.spills.len() <= scratch, "too little scratch");
        for (line, instruction) in best.lines.iter().zip(&self.instructions) {
            let mut text = instruction.text.clone();
            for (i, &register) in line.operands.iter().enumerate() {
                text = text.replace(&format!("${i}"), NAMES[register]);
            }
            for (to, from) in &line.moves {
                emit!(asm, "mov.w {}, {}", NAMES[*to], NAMES[*from]);
            }
            for &(register, base, offset) in &line.loads {
                let base = base.map_or("sp", |base| NAMES[base]);
                emit!(asm, "ldr.w {}, [{base}, #{offset}]", NAMES[register]);
            }
            asm.instructions(&text);
            for (register, offset) in &line.stores {
                emit!(asm, "str.w {}, [sp, #{offset}]", NAMES[*register]);
            }
        }
    }
}

/// Gives 32 bits from Knuth's linear congruential generator.
fn next(state: &mut u64) -> usize {
    *state = state.wrapping_mul(6364136223846793005);
    *state = state.wrapping_add(1442695040888963407);
    (*state >> 32) as usize
}

/// What is emitted for one instruction, in order.
#[derive(Clone, Default)]
struct Line {
    moves: Vec<(usize, usize)>,
    loads: Vec<(usize, Option<usize>, usize)>,
    operands: Vec<usize>,
    stores: Vec<(usize, usize)>,
}

struct Allocator<'a> {
    uses: &'a [Vec<usize>],
    variables: Vec<Variable>,
    holds: [Option<Word>; REGISTERS],
    /// The last instruction that involves each register.
    touched: [usize; REGISTERS],
    /// For each word of the scratch area, the last instruction that needs it.
    spills: Vec<usize>,
    lines: Vec<Line>,
    now: usize,
    last_load: usize,
    random: u64,
}

impl<'a> Allocator<'a> {
    fn run(code: &Code, uses: &'a [Vec<usize>], seeds: &[u64]) -> Self {
        let mut this = Self {
            uses,
            variables: code.variables.clone(),
            holds: code.arguments,
            touched: [0; REGISTERS],
            spills: Vec::new(),
            lines: vec![Line::default(); code.instructions.len()],
            now: 0,
            last_load: 0,
            random: 0,
        };
        for (now, instruction) in code.instructions.iter().enumerate() {
            (this.now, this.random) = (now, seeds[now]);
            // Pinned words go first, since they may displace the others.
            let mut operands = instruction.operands.clone();
            operands.sort_by_key(|&word| this.pin(word).is_none());
            for word in operands {
                this.fetch(word);
            }
            for (i, &word) in instruction.operands.iter().enumerate() {
                let register = this.find(word).expect("just fetched");
                this.lines[now].operands.push(register);
                this.touched[register] = now;
                if i < instruction.written {
                    this.variables[word].home = None;
                }
            }
            // The two addends are alike, so either register may take the low result.
            if instruction.text == UMAAL && next(&mut this.random) % 2 == 1 {
                let operands = &mut this.lines[now].operands;
                if this.variables[instruction.operands[0]].pin.is_none_or(|pin| pin.0 > now) {
                    this.holds.swap(operands[0], operands[1]);
                    operands.swap(0, 1);
                }
            }
        }
        this
    }

    /// Cycles spent on moving words.
    fn overhead(&self) -> usize {
        let cost = |line: &Line| {
            let first_load = usize::from(!line.loads.is_empty());
            line.moves.len() + first_load + line.loads.len() + line.stores.len()
        };
        self.lines.iter().map(cost).sum()
    }

    fn find(&self, word: Word) -> Option<usize> {
        self.holds.iter().position(|&held| held == Some(word))
    }

    fn pin(&self, word: Word) -> Option<usize> {
        let (from, register) = self.variables[word].pin?;
        (from <= self.now).then_some(register)
    }

    fn next_use(&self, register: usize) -> Option<usize> {
        let uses = &self.uses[self.holds[register]?];
        uses.iter().copied().find(|&time| time >= self.now)
    }

    /// Puts a word in a register for the current instruction.
    fn fetch(&mut self, word: Word) {
        let (now, pin) = (self.now, self.pin(word));
        if let Some(register) = pin.filter(|&register| self.holds[register] != Some(word)) {
            if self.next_use(register).is_some() {
                let refuge = self.vacate(false);
                self.relocate(refuge, register);
            }
            if let Some(current) = self.find(word) {
                self.relocate(register, current);
            }
        }
        if self.find(word).is_some() {
            return;
        }
        let Variable { home, stored, .. } = self.variables[word];
        let pointer = home.and_then(|home| home.0);
        let pointer_ready = pointer.is_none_or(|pointer| self.find(pointer).is_some());
        pointer.inspect(|&pointer| self.fetch(pointer));
        let register = pin.unwrap_or_else(|| self.vacate(home.is_some()));
        if let Some((_, offset)) = home {
            let early = self.last_load;
            if !pointer_ready || stored > early || self.touched[register] >= early {
                self.last_load = now;
            }
            let base = pointer.and_then(|pointer| self.find(pointer));
            base.inspect(|&base| self.touched[base] = self.touched[base].max(self.last_load));
            let load = (register, base, offset);
            self.lines[self.last_load].loads.push(load);
        }
        self.holds[register] = Some(word);
        self.touched[register] = now;
    }

    fn relocate(&mut self, to: usize, from: usize) {
        if to != from {
            self.lines[self.now].moves.push((to, from));
            self.holds[to] = self.holds[from].take();
            (self.touched[to], self.touched[from]) = (self.now, self.now);
        }
    }

    /// Frees a register: one that is dead, or else the one needed last.
    fn vacate(&mut self, for_load: bool) -> usize {
        let mut best = (0, 0);
        for register in 0..REGISTERS {
            let noise = next(&mut self.random) % 16;
            let idle = self.touched[register] < self.last_load;
            let pinned = self.holds[register].is_some_and(|word| self.pin(word).is_some());
            let score = match self.next_use(register) {
                None => 1000 + noise + 12 * usize::from(idle == for_load),
                Some(time) if time == self.now || pinned => 0,
                Some(time) => time + noise / 4,
            };
            best = best.max((score, register));
        }
        let register = best.1;
        let live = self.next_use(register).is_some();
        if let Some(word) = self.holds[register].take()
            && live
            && self.variables[word].home.is_none()
        {
            // The store goes right after the word's last use, which frees the register early.
            let time = self.touched[register];
            let free = self.spills.iter().position(|&end| end <= time);
            let slot = free.unwrap_or(self.spills.len());
            self.spills.resize(self.spills.len().max(slot + 1), 0);
            self.spills[slot] = *self.uses[word].last().expect("it is live");
            self.lines[time].stores.push((register, 4 * slot));
            self.variables[word].home = Some((None, 4 * slot));
            self.variables[word].stored = time + 1;
        }
        register
    }
}
