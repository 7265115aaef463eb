//! What stands for machine code in a build without the feature `jit`: there is never any.

use super::source::Source;
use super::tally::View;
use crate::base::nimber::Extremes;

/// It cannot be made.
pub enum Machine {}

impl Machine {
    pub fn new(_: &Source, _capacity: usize, _may_be_general: bool) -> Option<Self> {
        None
    }

    pub fn is_general(&self) -> bool {
        match *self {}
    }

    pub fn call(&mut self, _position: &[u64], _run: usize, _: Option<&mut View>) -> bool {
        match *self {}
    }

    pub fn is_full(&self) -> bool {
        match *self {}
    }

    pub fn work(&self, _: f32) -> u64 {
        match *self {}
    }

    pub fn listed(&self) -> &[i64] {
        match *self {}
    }

    pub fn listed_run(&self) -> (&[i64], &[i64]) {
        match *self {}
    }

    pub fn found(&self) -> Extremes {
        match *self {}
    }
}
