//! Compiles a field program to one routine, which calls those that work on the accumulator.

use super::linear::{FACTORS, Factor, POINTERS, Sign, Source, Sum};
use super::{ACC, load, multiply, store, with_frame};
use crate::asm::{Asm, emit};
use crate::formula::program::{Op, Place, Program, Step, Temporaries};

enum Action {
    Load(Place),
    Store(Place),
    Mul(Place),
    Square,
    /// With the places of its terms in memory, and the factors to pass.
    Sum(Sum, Vec<Place>, Vec<u32>),
}

impl Action {
    fn reads(&self, place: Place) -> bool {
        match self {
            Self::Load(read) | Self::Mul(read) => *read == place,
            Self::Sum(_, reads, _) => reads.contains(&place),
            Self::Store(_) | Self::Square => false,
        }
    }
}

/// What a program becomes, and the slots that it uses, in the order that they lie in the frame.
struct Plan {
    actions: Vec<Action>,
    slots: Vec<usize>,
}

/// Appends `program` as the routine `name`, and returns the sums that it calls. Its arguments are
/// the pointers and then, if it is repeated, the count.
pub fn compile(asm: &mut Asm, name: &str, m: u32, program: &Program) -> Vec<Sum> {
    let Plan { actions, slots } = plan(&program.reordered(|program| plan(program).cost()));
    let arguments = 32 * slots.len();
    let slot = |number| 32 * slots.iter().position(|&used| used == number).expect("stored");
    let locate = |asm: &mut Asm, register: &'static str, place| match place {
        Place::Slot(number) => ("sp", slot(number)),
        Place::Argument(argument) => {
            emit!(asm, "lw {register}, {}(sp)", arguments + 4 * argument.pointer);
            (register, 32 * argument.element)
        }
    };
    let point = |asm: &mut Asm, register, place| match locate(asm, register, place) {
        (base, 0) if base == register => {}
        (base, offset) => emit!(asm, "addi {register}, {base}, {offset}"),
    };

    asm.routine(name, |asm| {
        with_frame(asm, arguments, |asm| {
            asm.label(1);
            for action in &actions {
                match *action {
                    Action::Load(place) => {
                        let (base, offset) = locate(asm, "a0", place);
                        load(asm, base, offset);
                    }
                    Action::Store(place) => {
                        let (base, offset) = locate(asm, "a0", place);
                        store(asm, base, offset);
                    }
                    Action::Mul(place) => {
                        point(asm, multiply::POINTER, place);
                        emit!(asm, "call oddcurve_acc_mul_M");
                    }
                    Action::Square => emit!(asm, "call oddcurve_acc_square_M"),
                    Action::Sum(ref sum, ref places, ref factors) => {
                        assert!(sum.fits(m, factors), "a sum in {name} has too large factors");
                        for (register, k) in FACTORS.into_iter().zip(factors) {
                            emit!(asm, "li {register}, {k}");
                        }
                        POINTERS.into_iter().zip(places).for_each(|(to, &at)| point(asm, to, at));
                        emit!(asm, "call {}", sum.name());
                    }
                }
            }
            if program.repeated {
                let count = arguments + 8;
                emit!(asm, "lw a2, {count}(sp); addi a2, a2, -1; sw a2, {count}(sp); bnez a2, 1b");
            }
        });
    });
    let sums = actions.into_iter().filter_map(|action| match action {
        Action::Sum(sum, ..) => Some(sum),
        _ => None,
    });
    sums.collect()
}

impl Plan {
    /// The loads and stores, with a slot of stack counted as three of them.
    fn cost(&self) -> usize {
        let is_move = |action: &&Action| matches!(action, Action::Load(_) | Action::Store(_));
        self.actions.iter().filter(is_move).count() + 3 * self.slots.len()
    }
}

fn plan(program: &Program) -> Plan {
    let (mut actions, mut held) = (Vec::new(), None);
    for step in program.allocate(Temporaries::InOutputsToo).steps {
        lower(&step, held, &mut actions);
        actions.push(Action::Store(step.out));
        held = Some(step.out);
    }

    // A value that only the next step needs, and in the accumulator, is not stored.
    let mut slots = Vec::new();
    for now in (0..actions.len()).rev() {
        let Action::Store(place) = actions[now] else { continue };
        let overwrites = |action: &Action| matches!(*action, Action::Store(to) if to == place);
        let next = actions[now + 1..].iter().find(|a| a.reads(place) || overwrites(a));
        let needed = next.map_or(matches!(place, Place::Argument(_)), |next| next.reads(place));
        match place {
            _ if !needed => drop(actions.remove(now)),
            Place::Slot(number) if !slots.contains(&number) => slots.push(number),
            _ => {}
        }
    }
    Plan { actions, slots }
}

/// Appends what brings a step's result to the accumulator, which now has the value of `held`.
fn lower(step: &Step, held: Option<Place>, actions: &mut Vec<Action>) {
    // Puts one of these places in the accumulator, and returns its position among them.
    let mut hold = |places: &[Place]| {
        places.iter().position(|&place| Some(place) == held).unwrap_or_else(|| {
            actions.push(Action::Load(places[0]));
            0
        })
    };
    match step.op {
        Op::Square(a) => {
            hold(&[a]);
            actions.push(Action::Square);
        }
        Op::Mul(a, b) => {
            let other = [b, a][hold(&[a, b])];
            actions.push(Action::Mul(other));
        }
        Op::Linear(ref terms) => {
            let mut terms = terms.clone();
            terms.sort_by_key(|&(k, _)| (k < 0, k.abs()));
            let positive = terms.iter().filter(|term| term.0 > 0).count();
            // A pass has one sign, but one that subtracts may start from a single term or from zero.
            let subtracts = positive == 0 || positive == 1 && terms[0].0 == 1;
            let most = POINTERS.len() + usize::from(positive > 0);
            let (first, rest) =
                terms.split_at(most.min(if subtracts { terms.len() } else { positive }));

            let in_accumulator = hold(&first.iter().map(|term| term.1).collect::<Vec<_>>());
            let first = first.iter().enumerate();
            let first = first.map(|(i, &(k, place))| (k, (i != in_accumulator).then_some(place)));
            actions.extend(pass(first.collect()));
            for same_sign in rest.chunk_by(|a, b| (a.0 < 0) == (b.0 < 0)) {
                for some in same_sign.chunks(POINTERS.len()) {
                    let others = some.iter().map(|&(k, place)| (k, Some(place)));
                    actions.extend(pass([(1, None)].into_iter().chain(others).collect()));
                }
            }
        }
    }
}

/// One pass over terms, unless it would change nothing. The term without a place is the accumulator.
fn pass(mut terms: Vec<(i32, Option<Place>)>) -> Option<Action> {
    if terms == [(1, None)] {
        return None;
    }
    // Sums that differ only in their order share a routine.
    terms.sort_by_key(|&(k, place)| (k < 0, k.abs(), place.is_some()));
    let sign = if terms.iter().any(|term| term.0 < 0) { Sign::Minus } else { Sign::Plus };
    let zero = (terms[0].0 < 0).then_some((Factor::One, Source::Zero));
    let others = terms.iter().map(|&(k, place)| {
        let factor = if k.abs() == 1 { Factor::One } else { Factor::Passed };
        (factor, place.map_or(Source::Registers(ACC), |_| Source::Memory))
    });
    let sum = Sum { sign, terms: zero.into_iter().chain(others).collect() };
    let passed = terms.iter().map(|term| term.0.unsigned_abs()).filter(|&k| k != 1).collect();
    Some(Action::Sum(sum, terms.iter().filter_map(|term| term.1).collect(), passed))
}
