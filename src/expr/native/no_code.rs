//! What stands for machine code in a build without the feature `jit`: there is never any.

use super::source::{Found, Source};
use super::tally::View;

/// It cannot be made.
pub enum Machine {}

impl Machine {
    pub fn new(_: &Source, _capacity: usize) -> Option<Self> {
        None
    }

    pub fn run(&mut self, _position: &[u64], _: Option<&mut View>) -> bool {
        match *self {}
    }

    pub fn is_full(&self) -> bool {
        match *self {}
    }

    pub fn work(&self, _: u64) -> u64 {
        match *self {}
    }

    pub fn listed(&self) -> &[i64] {
        match *self {}
    }

    pub fn found(&self) -> Found {
        match *self {}
    }
}
