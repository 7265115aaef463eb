//! Positions as Python gives them: text, an integer, integers in order, or a graph.

use num_bigint::BigInt;
use num_traits::Signed;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};
use smallvec::{SmallVec, smallvec};

use super::errors::exception;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::joined;
use crate::expr::plain::checked_colour;
use crate::game::Game;
use crate::space::field::MOST_PILES;
use crate::space::graphs::graph::Graph;
use crate::space::graphs::graph6;

/// The piles of an int, or of a tuple or list of them, if all fit machine words. This is the quick way in.
pub fn small_piles(position: &Bound<'_, PyAny>) -> Option<SmallVec<[u64; 8]>> {
    if let Ok(tuple) = position.cast_exact::<PyTuple>() {
        return (tuple.len() <= MOST_PILES).then(|| tuple.iter().map(|pile| pile.extract().ok()).collect())?;
    }
    if let Ok(list) = position.cast_exact::<PyList>() {
        return (list.len() <= MOST_PILES).then(|| list.iter().map(|pile| pile.extract().ok()).collect())?;
    }
    Some(smallvec![position.cast::<PyInt>().ok()?.extract().ok()?])
}

/// A position of any size, before a game gives it meaning.
pub enum Given {
    Text(String),
    Number(BigInt),
    Numbers(Vec<BigInt>),
}

/// These can be iterated over, but not as piles in order.
fn is_no_sequence(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
        || object.is_instance_of::<PyDict>()
        || object.is_instance_of::<PySet>()
        || object.is_instance_of::<PyFrozenSet>()
}

/// A graph of networkx or Sage. Its vertices count from 1 in their order, and in networkx may have a `colour` or a `color`.
fn graph_of(object: &Bound<'_, PyAny>) -> PyResult<Graph> {
    let py = object.py();
    let refusal = |error: Error| exception(py, &error);
    let (places, mut colours) = (PyDict::new(py), Vec::new());
    let is_networkx = object.hasattr("nodes")?;
    for vertex in object.try_iter()? {
        let vertex = vertex?;
        let attributes = is_networkx.then(|| object.getattr("nodes")?.get_item(&vertex)).transpose()?;
        let colour = attributes.and_then(|own| own.get_item("colour").or_else(|_| own.get_item("color")).ok());
        colours.push(checked_colour(colour.map_or(Ok(0), |colour| colour.extract())?).map_err(refusal)?);
        places.set_item(vertex, places.len())?;
        limits::VERTICES.check(places.len()).map_err(refusal)?;
    }
    let mut arcs = Vec::new();
    for edge in object.call_method0(if is_networkx { "edges" } else { "edge_iterator" })?.try_iter()? {
        let edge = edge?;
        let place = |end: usize| places.as_any().get_item(edge.get_item(end)?)?.extract::<usize>();
        match [place(0)?, place(1)?] {
            [from, to] if from == to => {
                return Err(refusal(Error::input("the graph has a loop, which no graph here may have")));
            }
            arc => arcs.push(arc),
        }
    }
    let is_directed = object.call_method0("is_directed")?.is_truthy()?;
    let mut graph =
        if is_directed { Graph::of_arcs(colours.len(), arcs) } else { Graph::of_edges(colours.len(), arcs) };
    colours.into_iter().enumerate().for_each(|(vertex, colour)| graph.paint(vertex, colour));
    Ok(graph)
}

impl Given {
    /// Takes any object with `__index__` as an integer, and any iterable of such objects as a sequence.
    pub fn of(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = position.py();
        if let Ok(text) = position.cast::<PyString>() {
            return Ok(Self::Text(text.to_cow()?.into_owned()));
        }
        if position.hasattr("is_directed")? && position.hasattr("edges")? {
            return Ok(Self::Text(format!("graph6 \"{}\"", graph6::write(&graph_of(position)?))));
        }
        if position.hasattr("__index__")?
            && let Ok(number) = position.extract()
        {
            return Ok(Self::Number(number));
        }
        let Some(items) = position.try_iter().ok().filter(|_| !is_no_sequence(position)) else {
            let kind = position.get_type().name()?;
            return Err(PyTypeError::new_err(format!("a position is an int, a sequence of ints or text, not {kind}")));
        };
        let mut numbers = Vec::new();
        for item in items {
            numbers.push(item?.extract::<BigInt>()?);
            limits::TOKENS.check(numbers.len()).map_err(|error| exception(py, &error))?;
        }
        Ok(Self::Numbers(numbers))
    }

    /// The position as it would be typed in a game. Where positions are words, a sequence is a partition.
    pub fn typed(&self, game: &Game) -> Result<String> {
        let is_word_game = game.space.has_letters();
        let looks_like_a_word =
            |numbers: &[BigInt]| numbers.iter().all(|number| number.bits() <= 1) && numbers.contains(&BigInt::ZERO);
        let unclear = |what: &str| {
            Error::input(format!("in {game}, {what}"))
                .with_help("give a word as text, such as \"001101\", and a partition as its parts, such as [3, 2, 2]")
        };
        // Typed after another number, a negative one would be subtracted from it.
        if matches!(self, Self::Numbers(numbers) if numbers.iter().any(Signed::is_negative)) {
            return Err(Error::input("a position has no negative number"));
        }
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(_) if is_word_game => Err(unclear("one number is no position")),
            Self::Number(number) => Ok(number.to_string()),
            Self::Numbers(numbers) if is_word_game && looks_like_a_word(numbers) => {
                Err(unclear("a sequence is a partition, but this one looks like a word"))
            }
            Self::Numbers(numbers) => Ok(format!("[{}]", joined(numbers, " "))),
        }
    }
}
