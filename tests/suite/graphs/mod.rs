//! Games on graphs: their positions, their rules, the search, and the keyed store.

mod commands;
mod cuts;
mod positions;
mod published;
mod random;
mod rules;
mod store;
