//! Runs batches on all cores, without the interpreter's lock.

use std::array::from_fn;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use oddcurve_facade::Result;
use oddcurve_facade::batch::{CHUNK, Items, LONG_CHUNK, unanswered};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyType};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::arguments::{Bytes, same_count};
use crate::column::Column;
use crate::error::{NULL, exception};
use crate::residue::cleared_batch;

/// The most bytes in a chunk of several items: a fraction of a second's hashing.
const CHUNK_BYTES: usize = 1 << 25;

/// The items for each thread whose results are held before they go to Python.
const STRETCH: usize = 128 * LONG_CHUNK;

/// The time between two looks at Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(100);

/// Takes the position of a chunk's first item, too.
type Work<const N: usize, T> =
    dyn Fn(usize, Items<'_, N>, &mut [Result<T>]) -> PyResult<()> + Send + Sync;

/// The results of some chunks, unless the call itself is wrong.
type Chunks<T> = PyResult<Vec<Vec<Result<T>>>>;

/// Items of `N` byte strings, and the work that gives a `T` for each.
///
/// The library cannot be stopped in the middle of a message. So a batch owns all that it reads, and
/// an interrupted caller can leave it to the threads, which end the chunks that they have begun.
pub struct Batch<const N: usize, T> {
    columns: [Column; N],
    work: Box<Work<N, T>>,
    abandoned: AtomicBool,
}

impl<const N: usize, T: Send + 'static> Batch<N, T> {
    pub fn new(
        columns: [Column; N],
        work: impl Fn(Items<'_, N>, &mut [Result<T>]) -> PyResult<()> + Send + Sync + 'static,
    ) -> Self {
        Self::by_position(columns, move |_, items, results| work(items, results))
    }

    /// For work that also takes the position of its first item.
    pub fn by_position(
        columns: [Column; N],
        work: impl Fn(usize, Items<'_, N>, &mut [Result<T>]) -> PyResult<()> + Send + Sync + 'static,
    ) -> Self {
        Self { columns, work: Box::new(work), abandoned: AtomicBool::new(false) }
    }

    /// How many of the first `items` fit a chunk. It is 0 if the very first is too long.
    fn fitting(&self, items: Range<usize>) -> usize {
        let mut bytes = 0;
        let fits = |&index: &usize| {
            bytes += self.columns.iter().map(|column| column.length(index)).sum::<usize>();
            bytes <= CHUNK_BYTES
        };
        items.take_while(fits).count()
    }

    fn results(&self, chunk: Range<usize>) -> PyResult<Vec<Result<T>>> {
        if self.abandoned.load(Ordering::Relaxed) {
            return Err(PyRuntimeError::new_err("the batch was interrupted"));
        }
        let mut results: Vec<_> = chunk.clone().map(|_| unanswered()).collect();
        let mut scratch = [Bytes::EMPTY; N];
        let columns = self.columns.iter().zip(&mut scratch);
        let columns = columns.map(|(column, scratch)| column.chunk(chunk.clone(), scratch));
        let columns: Vec<_> = columns.collect::<PyResult<_>>()?;
        let item = |index: usize| from_fn(|column| columns[column][index].unwrap_or_default());
        (self.work)(chunk.start, &Vec::from_iter((0..chunk.len()).map(item)), &mut results)?;
        // A null went in as no bytes, to keep the positions. But it is not the empty message.
        for (index, result) in results.iter_mut().enumerate() {
            if columns.iter().any(|column| column[index].is_none()) {
                *result = Err(NULL.into());
            }
        }
        Ok(results)
    }

    fn on_all_cores(&self, mut items: Range<usize>) -> Chunks<T> {
        // Long chunks are faster, so long as each thread gets several.
        let share = items.len() / (4 * rayon::current_num_threads());
        let length = share.next_multiple_of(CHUNK).clamp(CHUNK, LONG_CHUNK);
        let mut chunks = Vec::new();
        while !items.is_empty() {
            let end =
                items.start + self.fitting(items.start..items.end.min(items.start + length)).max(1);
            chunks.push(items.start..end);
            items.start = end;
        }
        chunks.into_par_iter().map(|chunk| cleared_batch(|| self.results(chunk))).collect()
    }

    /// Waits for [`Self::on_all_cores`], or for Ctrl-C.
    fn wait_for(self: &Arc<Self>, py: Python<'_>, items: Range<usize>) -> Chunks<T> {
        let (batch, (sender, mut receiver)) = (Arc::clone(self), mpsc::channel());
        pool(py)?.spawn(move || {
            let results = batch.on_all_cores(items);
            // The caller is to have the last share, and release the buffers before it returns.
            drop(batch);
            // Nobody listens to an abandoned batch.
            let _ = sender.send(results);
        });
        let mut wait = || {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(PATIENCE))
        };
        loop {
            match wait() {
                Ok(results) => return results,
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                    self.abandoned.store(true, Ordering::Relaxed);
                    // This is usually enough for the threads to let go of the buffers.
                    let _ = wait();
                })?,
                Err(_) => return Err(PyRuntimeError::new_err("a thread of the batch failed")),
            }
        }
    }

    /// Hands each item's position and result to `take`, in order.
    fn run(
        self,
        py: Python<'_>,
        mut take: impl FnMut(usize, &Result<T>) -> PyResult<()>,
    ) -> PyResult<()> {
        self.columns
            .windows(2)
            .try_for_each(|pair| same_count(pair[0].count(), pair[1].count()))?;
        let count = self.columns[0].count();
        if count <= CHUNK && self.fitting(0..count) == count {
            let results = py.detach(|| cleared_batch(|| self.results(0..count)))?;
            return results.iter().enumerate().try_for_each(|(index, result)| take(index, result));
        }
        let (batch, stretch) = (Arc::new(self), STRETCH * pool(py)?.current_num_threads());
        for start in (0..count).step_by(stretch) {
            let results = batch.wait_for(py, start..count.min(start + stretch))?;
            (start..).zip(results.iter().flatten()).try_for_each(|(i, result)| take(i, result))?;
            py.check_signals()?;
        }
        Ok(())
    }
}

impl<const N: usize> Batch<N, ()> {
    /// A list with `True` or `False` for each item.
    pub fn verdicts(self, py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        let list = outcomes(py)?;
        self.run(py, |_, verdict| list.append(verdict.is_ok()))?;
        Ok(list)
    }

    /// Raises the error of the first item that has one.
    pub fn all(self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |index, verdict| verdict.map_err(|error| exception(error, Some(index))))
    }
}

impl<const N: usize, T: Deref<Target = [u8]> + Send + 'static> Batch<N, T> {
    /// A list with each item's bytes, or `None` where it failed.
    pub fn bytes_or_none(self, py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        let list = outcomes(py)?;
        self.run(py, |_, result| {
            list.append(result.as_ref().ok().map(|bytes| PyBytes::new(py, bytes)))
        })?;
        Ok(list)
    }

    /// A list with each item's bytes, or the error of the first item that has one.
    pub fn bytes(self, py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        let list = PyList::empty(py);
        self.run(py, |index, result| match result {
            Ok(bytes) => list.append(PyBytes::new(py, bytes)),
            Err(error) => Err(exception(*error, Some(index))),
        })?;
        Ok(list)
    }
}

/// An empty list for results that may be failures. It has no truth value.
fn outcomes(py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(CLASS.import(py, "oddcurve._outcomes", "Outcomes")?.call0()?.cast_into()?)
}

/// This process's threads.
///
/// A forked child has none of its parent's threads, so it would wait for ever on rayon's global
/// pool. The mutex is only held under the interpreter's lock, so never during `os.fork`.
fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    match *slot {
        Some((owner, pool)) if owner == std::process::id() => Ok(pool),
        _ => {
            let pool = ThreadPoolBuilder::new().thread_name(|i| format!("oddcurve-{i}"));
            // A panic would otherwise end the process. The caller learns of it by a closed channel.
            let pool = pool
                .panic_handler(drop)
                .build()
                .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
            Ok(slot.insert((std::process::id(), Box::leak(Box::new(pool)))).1)
        }
    }
}
