//! Straight-line programs over a field, which each generator compiles to one fused routine.

/// The result of a step, by its position in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub usize);

/// A field element behind one of the routine's pointer arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// The pointer's position among the arguments.
    pub pointer: usize,
    /// The element's position in the array pointed to.
    pub element: usize,
}

/// A step, with operands of type `T`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op<T> {
    Mul(T, T),
    Square(T),
    /// A sum of small multiples: addition, negation, a - 2b, or with the one term 1 * a, a copy.
    Linear(Vec<(i32, T)>),
}

impl<T: Copy> Op<T> {
    pub fn operands(&self) -> Vec<T> {
        match self {
            Op::Mul(a, b) => vec![*a, *b],
            Op::Square(a) => vec![*a],
            Op::Linear(terms) => terms.iter().map(|term| term.1).collect(),
        }
    }

    pub fn map<U>(&self, f: impl Fn(T) -> U) -> Op<U> {
        match self {
            Op::Mul(a, b) => Op::Mul(f(*a), f(*b)),
            Op::Square(a) => Op::Square(f(*a)),
            Op::Linear(terms) => Op::Linear(terms.iter().map(|&(k, a)| (k, f(a))).collect()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Input(Argument),
    Op(Op<Value>),
}

/// A formula in single-assignment form. The routine's arguments are pointers to arrays of field
/// elements; the one that is written to overlaps no other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub nodes: Vec<Node>,
    pub outputs: Vec<(Argument, Value)>,
    /// Whether a count n >= 1 follows the pointers, and the formula runs n times. It then reads
    /// its state from the pointer that it writes to.
    pub repeated: bool,
    /// How many field elements each operand has, whether or not they are read.
    pub operand_lengths: [usize; 2],
}

/// Where a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Argument(Argument),
    /// One of the 32-byte slots of the stack frame.
    Slot(usize),
}

/// A step with its places. `out` may be the place of an operand.
#[derive(Clone, Debug)]
pub struct Step {
    pub out: Place,
    pub op: Op<Place>,
}

/// A program with a place for every value.
#[derive(Clone, Debug)]
pub struct Allocation {
    pub steps: Vec<Step>,
    pub slots: usize,
}

/// Where the values that are not results may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Temporaries {
    InSlots,
    /// Also in the places of results that are not yet due, which spares stack.
    InOutputsToo,
}

impl Program {
    pub fn input(&mut self, pointer: usize, element: usize) -> Value {
        self.push(Node::Input(Argument { pointer, element }))
    }

    pub fn output(&mut self, pointer: usize, element: usize, value: Value) {
        self.outputs.push((Argument { pointer, element }, value));
    }

    pub fn mul(&mut self, a: Value, b: Value) -> Value {
        self.push(Node::Op(Op::Mul(a, b)))
    }

    pub fn square(&mut self, a: Value) -> Value {
        self.push(Node::Op(Op::Square(a)))
    }

    pub fn linear(&mut self, terms: &[(i32, Value)]) -> Value {
        self.push(Node::Op(Op::Linear(terms.to_vec())))
    }

    fn push(&mut self, node: Node) -> Value {
        self.nodes.push(node);
        Value(self.nodes.len() - 1)
    }

    /// The number of pointer arguments: the result and two operands, or the state and one.
    pub fn pointers(&self) -> usize {
        if self.repeated { 2 } else { 3 }
    }

    fn inputs(&self) -> impl Iterator<Item = (Value, Argument)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.filter_map(|(i, node)| match node {
            Node::Input(argument) => Some((Value(i), *argument)),
            Node::Op(_) => None,
        })
    }

    /// Gives each value a place, keeping the order of the steps.
    ///
    /// A result goes straight to its output once the input in that place is dead.
    /// Otherwise it takes the first free slot, and is copied out at the end.
    pub fn allocate(&self, temporaries: Temporaries) -> Allocation {
        let mut program = self.clone();
        // An input that is also an output needs a copy, made before any output can overwrite it.
        for i in 0..program.outputs.len() {
            let value = program.outputs[i].1;
            if let Node::Input(_) = program.nodes[value.0] {
                program.outputs[i].1 = program.linear(&[(1, value)]);
            }
        }
        let mut last_use: Vec<usize> = (0..program.nodes.len()).collect();
        for (i, node) in program.nodes.iter().enumerate() {
            if let Node::Op(op) = node {
                op.operands().iter().for_each(|a| last_use[a.0] = i);
            }
        }
        let writable = |output: Argument, now: usize| {
            let mut rivals = program.inputs().filter(|i| i.1 == output);
            rivals.all(|(value, _)| last_use[value.0] <= now)
        };

        let (mut places, mut steps) = (Vec::<Place>::new(), Vec::new());
        let (mut busy_until, mut lent_until) = (Vec::new(), vec![0; program.outputs.len()]);
        for (now, node) in program.nodes.iter().enumerate() {
            let op = match node {
                Node::Input(argument) => {
                    places.push(Place::Argument(*argument));
                    continue;
                }
                Node::Op(op) => op.map(|a| places[a.0]),
            };
            let output = program.outputs.iter().find(|output| output.1.0 == now);
            let lendable =
                program.outputs.iter().zip(&mut lent_until).filter(|((argument, due), end)| {
                    **end <= now
                        && now < due.0
                        && last_use[now] <= due.0
                        && writable(*argument, now)
                });
            let out = match (output, lendable.min_by_key(|((_, due), _)| due.0)) {
                (Some(&(argument, _)), _) if writable(argument, now) => Place::Argument(argument),
                (None, Some((&(argument, _), end))) if temporaries == Temporaries::InOutputsToo => {
                    *end = last_use[now];
                    Place::Argument(argument)
                }
                _ => {
                    let free = busy_until.iter().position(|&end| end <= now);
                    let slot = free.unwrap_or(busy_until.len());
                    busy_until.resize(busy_until.len().max(slot + 1), 0);
                    busy_until[slot] = output.map_or(last_use[now], |_| usize::MAX);
                    Place::Slot(slot)
                }
            };
            places.push(out);
            steps.push(Step { out, op });
        }
        for &(argument, value) in &program.outputs {
            let out = Place::Argument(argument);
            if places[value.0] != out {
                let op = Op::Linear(vec![(1, places[value.0])]);
                steps.push(Step { out, op });
            }
        }
        let slots = busy_until.len();
        Allocation { steps, slots }
    }
}
