//! The integration tests, as one program so that they link once.

mod common;
mod conformance;
mod documents;
mod faults;
mod files;
mod filters;
mod format;
mod golden;
mod identify;
mod limits;
mod naive;
mod nimab;
mod periods;
mod processes;
mod program;
mod prompt;
mod published;
mod random_input;
mod theorems;
mod welter;
