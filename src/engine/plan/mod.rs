//! From a statement to a plan, which is plain data. Nothing here changes anything.

pub mod bind;
pub mod explain;
pub mod node;
pub mod query;
pub mod setting;
pub mod target;
