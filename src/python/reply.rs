//! A command's answer, whose rows are made as Python asks for them and are kept for a second reading.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use super::errors::exception;
use super::table::Table;
use super::worker::Worker;
use crate::base::batch::Batch;
use crate::base::error::{Error, Result};
use crate::base::machine::require_memory;
use crate::base::report::Source;
use crate::base::threads::locked;
use crate::engine::result::answer::Answer;
use crate::engine::result::rows::Rows;

const BATCH_CELLS: usize = 1 << 16;
/// These are made with the command, so that a short result is whole, or fails, before the call returns.
const FIRST_BATCHES: usize = 4;
/// Rows that are merely iterated over are kept only this far, so that a result of any length can be.
const KEPT_BYTES: usize = 64 << 20;
/// Loading stops when less than this is free. It leaves room for what the rows are turned into.
const SPARE_BYTES: usize = 256 << 20;
/// Roughly what a cell takes, apart from its string or large integer.
const CELL_BYTES: usize = 12;

/// How far the rows have been made.
#[derive(Default)]
struct Made {
    /// The first batches.
    kept: Vec<Arc<Batch>>,
    kept_bytes: usize,
    /// The number of batches, kept or not.
    count: usize,
    /// Why there will be no more. A failure is raised at every reading, lest the rows before it pass for all.
    end: Option<Result<()>>,
    sources: Vec<Source>,
    finding: Option<String>,
}

impl Made {
    /// The batch with an index, or `Ok(None)` past the last; `None` if it is the next to be made.
    fn batch(&self, index: usize) -> Option<Result<Option<Arc<Batch>>>> {
        match self.kept.get(index) {
            Some(batch) => Some(Ok(Some(batch.clone()))),
            None if index < self.count => Some(Err(already_read())),
            None => self.end.clone().map(|end| end.map(|()| None)),
        }
    }
}

fn already_read() -> Error {
    Error::limit("this result was too long to keep while it was iterated over, so it cannot be read again")
        .with_help("run the query again, and call `load()` on the result before reading it twice")
}

#[pyclass(frozen, module = "grundydb._native")]
pub struct Reply {
    worker: Arc<Worker>,
    /// Locked only by the worker.
    rows: Mutex<Option<Rows>>,
    /// Locked only for a moment.
    made: Mutex<Made>,
    #[pyo3(get)]
    columns: Vec<String>,
    /// A message, or a picture as text.
    #[pyo3(get)]
    text: Option<String>,
    #[pyo3(get)]
    svg: Option<String>,
    /// The number of rows that went `into` a file.
    #[pyo3(get)]
    saved_rows: Option<u64>,
}

impl Reply {
    /// Takes an answer and its first rows. The caller is the worker.
    pub fn new(answer: Answer, worker: &Arc<Worker>) -> Result<Self> {
        let mut made = Made { end: Some(Ok(())), ..Made::default() };
        let (mut rows, mut text, mut svg, mut saved_rows) = (None, None, None, None);
        match answer {
            Answer::Rows(all) => (rows, made.end) = (Some(all), None),
            Answer::Picture(picture) => {
                (text, svg, made.sources) = (Some(picture.to_string()), Some(picture.svg()?), picture.sources());
            }
            Answer::Message(message) => text = Some(message),
            Answer::Saved(saved) => {
                (saved_rows, made.sources, made.finding) = (saved.rows(), saved.sources(), saved.finding());
            }
            Answer::Done => {}
        }
        let columns = rows.as_ref().map_or(Vec::new(), |rows| rows.columns().to_vec());
        let reply =
            Self { worker: worker.clone(), rows: rows.into(), made: made.into(), columns, text, svg, saved_rows };
        for index in 0..FIRST_BATCHES {
            reply.make(index, KEPT_BYTES)?;
        }
        Ok(reply)
    }

    /// The batch with an index, which is made if it is the next, and kept if fewer bytes than `keep` are.
    fn make(&self, index: usize, keep: usize) -> Result<Option<Arc<Batch>>> {
        if let Some(known) = locked(&self.made).batch(index) {
            return known;
        }
        let mut source = locked(&self.rows);
        let Some(rows) = source.as_mut() else { return Ok(None) };
        let width = self.columns.len().max(1);
        let next = rows.next_batch(BATCH_CELLS.div_ceil(width)).map(|batch| batch.map(Arc::new));

        let mut made = locked(&self.made);
        (made.sources, made.finding) = (rows.sources(), rows.finding());
        if let Ok(Some(batch)) = &next {
            if made.kept.len() == made.count && made.kept_bytes < keep {
                made.kept_bytes += batch.len() * width * CELL_BYTES + batch.long_bytes();
                made.kept.push(batch.clone());
            }
            made.count += 1;
        } else {
            made.end = Some(next.clone().map(drop));
            drop(made);
            *source = None;
        }
        next
    }

    fn make_all(&self) -> Result<()> {
        let mut checked_bytes = 0;
        for index in 0.. {
            let kept_bytes = locked(&self.made).kept_bytes;
            if kept_bytes >= checked_bytes + KEPT_BYTES {
                checked_bytes = kept_bytes;
                require_memory((kept_bytes + SPARE_BYTES) as f64, || "holding the whole result".into())
                    .map_err(|error| error.with_help("iterate over it, or write it `into` a .parquet file"))?;
            }
            if self.make(index, usize::MAX)?.is_none() {
                break;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Reply {
    /// The rows of one batch, or `None` after the last.
    fn batch(&self, py: Python<'_>, index: usize) -> PyResult<Option<Table>> {
        let known = locked(&self.made).batch(index);
        let batch = match known {
            Some(known) => known.map_err(|error| exception(py, &error))?,
            None => self.worker.run(py, || self.make(index, KEPT_BYTES))?,
        };
        Ok(batch.map(|batch| Table::new(&self.columns, vec![batch])))
    }

    /// All the rows.
    fn load(&self, py: Python<'_>) -> PyResult<Table> {
        if !self.is_loaded() {
            self.worker.run(py, || self.make_all())?;
        }
        Ok(Table::new(&self.columns, locked(&self.made).kept.clone()))
    }

    /// Whether all the rows are made and kept.
    fn is_loaded(&self) -> bool {
        let made = locked(&self.made);
        matches!(made.end, Some(Ok(()))) && made.kept.len() == made.count
    }

    /// Whether the last row has been made.
    fn has_ended(&self) -> bool {
        matches!(locked(&self.made).end, Some(Ok(())))
    }

    fn sources(&self) -> Vec<String> {
        locked(&self.made).sources.iter().map(Source::to_string).collect()
    }

    fn finding(&self) -> Option<String> {
        locked(&self.made).finding.clone()
    }
}
