//! A session, for Python.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use num_bigint::BigInt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};

use super::errors::exception;
use super::position::{Given, small_piles};
use super::probes::{Moment, Probes, distrust_names};
use super::reply::Reply;
use super::worker::Worker;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::nimber::Nimber;
use crate::base::threads::locked;
use crate::engine::database::Database;
use crate::engine::exec::array::Array;
use crate::engine::exec::unpack::ArrayCell;
use crate::engine::result::answer::Answer;
use crate::engine::result::rows::Row;
use crate::engine::session::Session;
use crate::engine::values::probe::Fetched;

#[pyclass(frozen, module = "grundydb._native")]
pub struct Connection {
    worker: Arc<Worker>,
    /// Locked only by the worker. `None` once the connection is closed.
    session: Mutex<Option<Session>>,
    /// Locked only for a moment, and never while Python runs.
    probes: Mutex<Probes>,
    #[pyo3(get)]
    path: PathBuf,
}

impl Connection {
    fn with_session<T>(&self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        work(locked(&self.session).as_mut().ok_or_else(|| Error::input("the connection is closed"))?)
    }

    /// The value of a position, if a probe holds it.
    fn probe(&self, game: &str, position: &Bound<'_, PyAny>) -> Option<Nimber> {
        if let Ok(text) = position.cast::<PyString>() {
            let text = text.to_str().ok()?;
            return locked(&self.probes).get(game)?.at_text(text);
        }
        let piles = small_piles(position)?;
        locked(&self.probes).get(game)?.at_piles(&piles)
    }

    /// The row that `get` gives. If the position is stored, its block goes to the game's probe.
    fn get(&self, py: Python<'_>, name: &str, given: &Given) -> PyResult<Row> {
        let get = |session: &mut Session| {
            let named = Moment::now();
            let game = session.game_named(name)?;
            let typed = given.typed(&game)?;
            let row = session.database.get(&game, &typed)?;
            // The answer stands without a block, as when a formula stood in for a table that cannot be read.
            let fetched = Fetched::around(&session.context(), &game, &typed).ok().flatten();
            locked(&self.probes).learn(name, game, named, fetched);
            Ok(row)
        };
        self.worker.run_soon(py, || self.with_session(get))
    }
}

/// Runs commands, in another game than the one in use if one is named.
fn execute_in(session: &mut Session, commands: &str, game: Option<&str>) -> Result<Answer> {
    let Some(name) = game else { return session.execute(commands) };
    let in_use = session.game().clone();
    session.set_game(session.game_named(name)?);
    let answer = session.execute(commands);
    session.set_game(in_use);
    answer
}

fn value_in(row: &Row) -> Result<BigInt> {
    row.parse("value").ok_or_else(|| {
        let outcome = row.get("outcome").unwrap_or_default();
        Error::new(ErrorKind::NotStored, format!("only the outcome of this position is known, which is {outcome}"))
            .with_help("ask for its `outcome`, or `compute` a table that reaches it")
    })
}

#[pymethods]
impl Connection {
    #[new]
    fn open(py: Python<'_>, folder: Option<PathBuf>, reporter: Py<PyAny>) -> PyResult<Self> {
        let worker = Arc::new(Worker::new(reporter));
        let signals = worker.signals.clone();
        let database = worker.run(py, || Database::open_with(crate::shell::folder(folder)?, signals))?;
        let session = Mutex::new(Some(Session::new(&database)));
        Ok(Self { worker, session, probes: Mutex::default(), path: database.path().into() })
    }

    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.worker.run(py, || {
            if let Some(session) = locked(&self.session).take() {
                session.database.release();
            }
            *locked(&self.probes) = Probes::default();
            Ok(())
        })
    }

    fn game(&self, py: Python<'_>) -> PyResult<String> {
        self.worker.run_soon(py, || self.with_session(|session| Ok(session.game().to_string())))
    }

    fn set_game(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        let choose = |session: &mut Session| session.game_named(name).map(|game| session.set_game(game));
        self.worker.run(py, || self.with_session(choose))
    }

    fn execute(&self, py: Python<'_>, commands: &str, game: Option<&str>) -> PyResult<Reply> {
        self.worker.run(py, || {
            let answer = self.with_session(|session| execute_in(session, commands, game));
            distrust_names();
            Reply::new(answer?, &self.worker)
        })
    }

    fn value<'py>(&self, game: &str, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = position.py();
        if let Some(value) = self.probe(game, position) {
            return Ok(value.into_pyobject(py)?.into_any());
        }
        let row = self.get(py, game, &Given::of(position)?)?;
        Ok(value_in(&row).map_err(|error| exception(py, &error))?.into_pyobject(py)?.into_any())
    }

    fn outcome(&self, game: &str, position: &Bound<'_, PyAny>) -> PyResult<String> {
        let row = self.get(position.py(), game, &Given::of(position)?)?;
        Ok(row.get("outcome").unwrap_or_default().into())
    }

    /// The cells, the shape, and NumPy's letter for their order.
    fn array<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        bounds: Vec<u64>,
    ) -> PyResult<(Bound<'py, PyByteArray>, Vec<u64>, char)> {
        let plan = |session: &mut Session| {
            let game = session.game_named(name)?;
            Ok((Array::new(&game, &bounds)?, session.context().doing("filling the array")))
        };
        let (array, context) = self.worker.run_soon(py, || self.with_session(plan))?;
        let fill = |bytes: &mut [u8]| self.worker.run(py, || array.fill(&context, bytes.as_chunks_mut().0));
        let cells = PyByteArray::new_with(py, array.cells() * size_of::<ArrayCell>(), fill)?;
        Ok((cells, array.shape, if array.is_column_major { 'F' } else { 'C' }))
    }
}
