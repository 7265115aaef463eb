//! What an expression evaluates to.

use std::fmt;
use std::rc::Rc;

use crate::base::error::Result;
use crate::base::limits::LIST;
use crate::base::text::joined;
use crate::space::graphs::graph::Graph;
use crate::space::graphs::graph6;

/// A number, a list or a graph. The checker has made sure which, so asking for another gives 0 or no items.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// A condition is 1 or 0, and a vertex is its place in the first graph.
    Number(i64),
    List(Rc<List>),
    Graph(Rc<Graph>),
}

/// A list within the limit on its size.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct List {
    items: Vec<Value>,
    /// The items at every depth.
    size: u64,
}

impl Value {
    #[inline]
    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::List(_) | Self::Graph(_) => 0,
        }
    }

    #[inline]
    pub fn items(&self) -> &[Value] {
        match self {
            Self::Number(_) | Self::Graph(_) => &[],
            Self::List(list) => &list.items,
        }
    }

    /// The items at every depth, which bounds the memory held and the work of comparing.
    #[inline]
    pub fn size(&self) -> u64 {
        match self {
            Self::Number(_) => 0,
            Self::Graph(graph) => graph.size() as u64,
            Self::List(list) => list.size,
        }
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        let mut items = items.into_iter();
        let mut list = List { items: Vec::with_capacity(items.size_hint().0.min(LIST.most as usize)), size: 0 };
        items.try_for_each(|item| list.push(item))?;
        Ok(list.into())
    }

    /// In full, as it would be typed.
    pub fn written(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Graph(graph) => graph6::write(graph),
            Self::List(list) => format!("[{}]", joined(list.items.iter().map(Self::written), ",")),
        }
    }

    pub fn numbers(numbers: impl IntoIterator<Item = i64>) -> Result<Self> {
        Self::list(numbers.into_iter().map(Self::Number))
    }
}

impl List {
    pub fn copy_of(list: &Value) -> Self {
        Self { items: list.items().to_vec(), size: list.size() }
    }

    #[inline]
    pub fn replace(&mut self, place: usize, item: Value) -> Result<()> {
        self.size = LIST.check(self.size - self.items[place].size() + item.size())?;
        self.items[place] = item;
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, item: Value) -> Result<()> {
        self.size = LIST.check(self.size + 1 + item.size())?;
        self.items.push(item);
        Ok(())
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}

/// For messages, so a long list is cut short.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size() > 24 { f.write_str("[...]") } else { f.write_str(&self.written()) }
    }
}
