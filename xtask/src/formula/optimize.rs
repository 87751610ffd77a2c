//! Rewrites a field program, as recorded from a formula, into a cheaper one with the same outputs.

use super::program::{Node, Op, Program, Value};

/// Merging never makes a factor this large, so that every generator can take a term in one pass.
const FACTOR_LIMIT: i64 = 1 << 15;

impl Program {
    /// Merges linear steps, so that a - (b + b) becomes a - 2b, and drops steps that nothing uses.
    pub fn simplified(&self) -> Program {
        let mut program = self.pruned();
        for now in 0..program.nodes.len() {
            let Node::Op(Op::Linear(terms)) = &program.nodes[now] else {
                continue;
            };
            let mut sum: Vec<(i64, Value)> = Vec::new();
            for &(k, value) in terms {
                let parts = match &program.nodes[value.0] {
                    Node::Op(Op::Linear(inner))
                        if program.readers(value) == 1 && (k.abs() == 1 || inner.len() == 1) =>
                    {
                        inner.clone()
                    }
                    _ => vec![(1, value)],
                };
                for (factor, part) in parts {
                    let factor = i64::from(k) * i64::from(factor);
                    match sum.iter_mut().find(|term| term.1 == part) {
                        Some(term) => term.0 += factor,
                        None => sum.push((factor, part)),
                    }
                }
            }
            if sum.iter().all(|t| (1..FACTOR_LIMIT).contains(&t.0.abs())) {
                let terms = sum.into_iter().map(|(k, value)| (k as i32, value));
                program.nodes[now] = Node::Op(Op::Linear(terms.collect()));
                // A merged step is dead, and must no longer count as a reader.
                program.retire_unread(now);
            }
        }
        program.pruned()
    }

    /// Moves up to three steps at a time to another position, for as long as that lowers `cost`.
    pub fn reordered(&self, cost: impl Fn(&Program) -> usize) -> Program {
        let mut best = self.clone();
        let count = self.nodes.len();
        loop {
            let runs =
                (0..count).flat_map(|from| (from..count).take(3).map(move |last| from..last + 1));
            let moves =
                runs.flat_map(|run| (0..=count - run.len()).map(move |to| (run.clone(), to)));
            let candidates = moves.filter_map(|(run, to)| {
                let mut order: Vec<usize> = (0..count).filter(|i| !run.contains(i)).collect();
                order.splice(to..to, run);
                best.in_order(&order)
            });
            match candidates.min_by_key(&cost) {
                Some(next) if cost(&next) < cost(&best) => best = next,
                _ => return best,
            }
        }
    }

    /// How many steps and outputs read a value.
    fn readers(&self, value: Value) -> usize {
        let reads = |node: &&Node| matches!(node, Node::Op(op) if op.operands().contains(&value));
        let outputs = self.outputs.iter().filter(|output| output.1 == value);
        self.nodes.iter().filter(reads).count() + outputs.count()
    }

    /// Unread inputs stay, since they fix the routine's arguments.
    fn is_unread_step(&self, node: usize) -> bool {
        matches!(self.nodes[node], Node::Op(_)) && self.readers(Value(node)) == 0
    }

    /// Empties the unread steps before `end`, so that they read nothing themselves.
    fn retire_unread(&mut self, end: usize) {
        for i in (0..end).rev() {
            if self.is_unread_step(i) {
                self.nodes[i] = Node::Op(Op::Linear(Vec::new()));
            }
        }
    }

    fn pruned(&self) -> Program {
        let mut program = self.clone();
        program.retire_unread(self.nodes.len());
        let read = (0..self.nodes.len()).filter(|&i| !program.is_unread_step(i));
        let pruned = program.in_order(&read.collect::<Vec<_>>());
        pruned.expect("the order is unchanged")
    }

    /// The given nodes in the given order, unless one would come before its operand.
    fn in_order(&self, order: &[usize]) -> Option<Program> {
        let mut renamed = vec![None; self.nodes.len()];
        let mut program = self.clone();
        program.nodes.clear();
        for (new, &old) in order.iter().enumerate() {
            program.nodes.push(match &self.nodes[old] {
                Node::Op(op) if op.operands().iter().any(|a| renamed[a.0].is_none()) => {
                    return None;
                }
                Node::Op(op) => Node::Op(op.map(|a| renamed[a.0].expect("checked above"))),
                input => input.clone(),
            });
            renamed[old] = Some(Value(new));
        }
        for output in &mut program.outputs {
            output.1 = renamed[output.1.0]?;
        }
        Some(program)
    }
}

#[cfg(test)]
mod tests {
    use super::super::program::{Place, Temporaries};
    use super::*;

    /// Runs a program modulo 2^64, in place.
    fn run(program: &Program, mut memory: [i64; 3]) -> [i64; 3] {
        let allocation = program.allocate(Temporaries::InOutputsToo);
        let mut slots = vec![0; allocation.slots];
        for step in allocation.steps {
            let result = match step.op.map(|place| match place {
                Place::Argument(argument) => memory[argument.element],
                Place::Slot(slot) => slots[slot],
            }) {
                Op::Mul(a, b) => a.wrapping_mul(b),
                Op::Square(a) => a.wrapping_mul(a),
                Op::Linear(terms) => terms.iter().map(|&(k, a)| i64::from(k) * a).sum(),
            };
            match step.out {
                Place::Argument(argument) => memory[argument.element] = result,
                Place::Slot(slot) => slots[slot] = result,
            }
        }
        memory
    }

    #[test]
    fn rewriting_keeps_the_outputs() {
        let mut program = Program::default();
        let [x, y, z] = [0, 1, 2].map(|element| program.input(0, element));
        let _ignored = program.input(2, 0);
        let yy = program.square(y);
        let twice = program.linear(&[(1, x), (1, x)]);
        let v = program.linear(&[(1, yy), (-1, twice)]);
        let _unused = program.mul(v, twice);
        let vz = program.mul(v, z);
        program.output(0, 0, vz);
        program.output(0, 1, v);
        program.output(0, 2, x);

        let simple = program.simplified();
        assert_eq!(simple.nodes.len(), 7);
        let reordered = simple.reordered(|p| p.allocate(Temporaries::InSlots).slots);
        for program in [program, simple, reordered] {
            assert_eq!(run(&program, [3, 5, 7]), [133, 19, 3]);
        }
    }
}
