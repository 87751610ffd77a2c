//! What the workers share: the inputs, the timing loop and the line protocol.
//!
//! A worker first writes its backend's name, then a line of its rows' names separated by tabs.
//! It then answers each request with one line, until its input ends.
//!
//! | Request | Answer |
//! | --- | --- |
//! | `outputs ROW` | A hash of the row's outputs |
//! | `time ROW` | For each slice of the inputs, its time in nanoseconds over the row's item count |

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::io::stdin;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Instant;

/// The number of distinct inputs: too many for a branch predictor to learn.
pub const COUNT: usize = 256;

/// The number of single operations timed together: few enough to fit between interruptions.
const SLICE: usize = 32;

/// The number of products in the multiscalar rows.
pub const PRODUCTS: usize = 1024;

/// Larger than any cache that one core can use.
const EVICTION_BYTES: usize = 64 << 20;

/// The random bytes from which every worker derives its keys, messages and elements.
pub struct Inputs {
    pub secrets: &'static [[u8; 32]],
    pub other_secrets: &'static [[u8; 32]],
    pub messages: &'static [[u8; 32]],
}

impl Default for Inputs {
    fn default() -> Self {
        let mut rng = fastrand::Rng::with_seed(255);
        let mut draw = || each(|_| std::array::from_fn(|_| rng.u8(..)));
        Self { secrets: draw(), other_secrets: draw(), messages: draw() }
    }
}

/// The length of the messages in the rows that verify Ed25519 from wire bytes.
const FRAME_BYTES: usize = 192;

/// The frame for a message of the inputs.
pub fn frame(message: &[u8; 32]) -> [u8; FRAME_BYTES] {
    std::array::from_fn(|i| message[i % 32])
}

/// The length of the plaintexts in the rows of sealed messages.
pub const PLAINTEXT_BYTES: usize = 100;

/// The plaintext for a message of the inputs.
pub fn plaintext(message: &[u8; 32]) -> [u8; PLAINTEXT_BYTES] {
    std::array::from_fn(|i| message[i % 32])
}

/// The rows that verify under prepared keys, of which a peer has only its plain verification.
pub const PREPARED_BATCHES: [&str; 5] = [
    "batch prepared verify",
    "batch prepared verify, small table",
    "batch prepared verify, large table",
    "batch prepared verify, 1,000 keys",
    "batch prepared verify, 100,000 keys",
];

/// One value for each input, kept for the life of the worker so that any row can borrow it.
pub fn each<T>(value: impl FnMut(usize) -> T) -> &'static [T] {
    Vec::from_iter((0..COUNT).map(value)).leak()
}

#[derive(Clone)]
struct Row {
    name: String,
    /// The number of operations in all slices together.
    items: usize,
    slices: usize,
    run_slice: Rc<dyn Fn(usize)>,
    /// Whether the caches are emptied before each slice.
    cold: bool,
    /// Computed on demand, so that a row that is not asked for sets nothing up.
    outputs: Rc<dyn Fn() -> u64>,
}

impl Row {
    fn time(&self) -> Vec<String> {
        // Another worker has just had the caches.
        (self.run_slice)(self.slices - 1);
        let mut times = Vec::with_capacity(self.slices);
        for slice in 0..self.slices {
            if self.cold {
                evict_caches();
            }
            let start = Instant::now();
            (self.run_slice)(slice);
            times.push(start.elapsed().as_nanos() as f64 / self.items as f64);
        }
        times.iter().map(f64::to_string).collect()
    }
}

/// The operations that a worker offers. Rows of the same name in two workers are compared.
#[derive(Default)]
pub struct Rows(Vec<Row>);

impl Rows {
    /// Adds a row that times `operation(i)` for each input `i`.
    ///
    /// `encode`, which is not timed, turns a result into what the peers must agree on.
    pub fn single<T, E: Hash>(
        &mut self,
        name: String,
        operation: impl Fn(usize) -> T + 'static,
        encode: impl Fn(T) -> E + 'static,
    ) {
        let operation = &*Box::leak(Box::new(operation));
        let outputs = Rc::new(move || hash((0..COUNT).map(operation).map(&encode)));
        let run_slice = Rc::new(move |slice| {
            for i in slice * SLICE..(slice + 1) * SLICE {
                black_box(&operation(black_box(i)));
            }
        });
        self.0.push(Row {
            name,
            items: COUNT,
            slices: COUNT / SLICE,
            run_slice,
            cold: false,
            outputs,
        });
    }

    /// Adds a row that times single calls, each after the caches have been emptied.
    pub fn cold<T>(&mut self, name: String, operation: impl Fn(usize) -> T + 'static) {
        let run_slice = Rc::new(move |i| drop(black_box(operation(black_box(i)))));
        self.0.push(Row {
            name,
            items: 2,
            slices: 2,
            run_slice,
            cold: true,
            outputs: Rc::new(|| 0),
        });
    }

    /// Adds a row that times one call which handles `items` inputs, and reports the time for each.
    pub fn batch<I: IntoIterator, E: Hash>(
        &mut self,
        name: String,
        items: usize,
        operation: impl Fn() -> I + 'static,
        encode: impl Fn(I::Item) -> E + 'static,
    ) {
        let operation = &*Box::leak(Box::new(operation));
        let outputs = Rc::new(move || hash(operation().into_iter().map(&encode)));
        let run_slice = Rc::new(move |_| {
            for result in operation() {
                black_box(&result);
            }
        });
        self.0.push(Row { name, items, slices: 1, run_slice, cold: false, outputs });
    }

    /// Offers an existing row under a second name.
    pub fn repeat(&mut self, existing: &str, name: String) {
        let row = self.0.iter().find(|row| row.name == existing).expect("a known row");
        self.0.push(Row { name, ..row.clone() });
    }

    /// Answers the driver, on the one core that all workers share.
    ///
    /// Threads started before this call keep every core.
    pub fn serve(self, backend: &str) {
        let core = core_affinity::get_core_ids().and_then(|cores| cores.last().copied());
        if !core.is_some_and(core_affinity::set_for_current) {
            eprintln!("warning: this system does not pin a process to a core");
        }
        let names: Vec<&str> = self.0.iter().map(|row| row.name.as_str()).collect();
        println!("{backend}\n{}", names.join("\t"));

        for request in stdin().lines().map_while(Result::ok) {
            let (verb, name) = request.split_once(' ').expect("a verb and a row");
            let row = self.0.iter().find(|row| row.name == name).expect("a known row");
            match verb {
                "outputs" => println!("{:016x}", (row.outputs)()),
                "time" => println!("{}", row.time().join(" ")),
                _ => panic!("unknown request: {request}"),
            }
        }
    }
}

fn evict_caches() {
    static FILLER: LazyLock<Vec<u8>> = LazyLock::new(|| vec![1; EVICTION_BYTES]);
    black_box(black_box(&*FILLER).iter().step_by(64).fold(0, |all, byte| all | byte));
}

/// A big-endian P-224 private key from an input. Its top bit is set, so that it is also a nistp224
/// exponent's value without a reduction.
pub fn p224_secret(input: &[u8; 32]) -> [u8; 28] {
    std::array::from_fn(|i| input[i] | if i == 0 { 0x80 } else { 0 })
}

/// 64 random bytes for each product of a multiscalar row. Each `seed` gives other bytes.
pub fn wide_inputs(seed: u64) -> impl Iterator<Item = [u8; 64]> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..PRODUCTS).map(move |_| std::array::from_fn(|_| rng.u8(..)))
}

fn hash(outputs: impl Iterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    outputs.for_each(|output| output.hash(&mut hasher));
    hasher.finish()
}
