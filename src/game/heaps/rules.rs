//! The moves of several heaps: a move in any one of them.

use std::sync::Arc;

use crate::base::control::Control;
use crate::base::error::Error;
use crate::game::options::{Flow, Visit};
use crate::game::recipe::Recipe;
use crate::game::rules::{Built, Rules};
use crate::space::Space;
use crate::space::partitions::{Partitions, nonzero_parts};
use crate::space::piles::Piles;

struct Heaps {
    single: Arc<dyn Rules>,
    /// How many heaps there are, unless a position is a partition.
    count: Option<usize>,
}

/// So many heaps of a one-heap game, or any number of them.
pub fn build(single: Arc<dyn Rules>, count: Option<usize>) -> Built {
    // Partitions drop their zeros, and the heaps that a split adds are padded with zeros.
    if (count.is_none() || single.splits()) && single.has_move(&mut [0])? {
        return Err(Error::input("heap 0 of this game has a move, so it cannot stand for no heap"));
    }
    Ok(Arc::new(Heaps { single, count }))
}

impl Heaps {
    /// The last heap that a move leaves takes the place of the one moved in. Any others stand beside the position.
    fn options_of_tuple(&self, position: &mut [u64], control: &Control, visit: &mut Visit) -> Flow {
        for place in 0..position.len() {
            let heap = position[place];
            self.single.options(&mut [heap], control, &mut |left| {
                position[place] = left.last().map_or(0, |part| part[0]);
                if left.len() <= 1 {
                    return visit(&[position]);
                }
                let mut others: Vec<u64> = left[..left.len() - 1].iter().map(|part| part[0]).collect();
                others.sort_unstable();
                others.splice(..0, vec![0; others.len().next_multiple_of(position.len()) - others.len()]);
                visit(&others.chunks(position.len()).chain([&*position]).collect::<Vec<_>>())
            })?;
            position[place] = heap;
        }
        Ok(())
    }

    fn options_of_partition(&self, position: &[u64], control: &Control, visit: &mut Visit) -> Flow {
        let (parts, mut option) = (nonzero_parts(position), Vec::new());
        for place in (0..parts.len()).filter(|&place| place == 0 || parts[place - 1] != parts[place]) {
            self.single.options(&mut [parts[place]], control, &mut |left| {
                option.clear();
                option.extend(parts[..place].iter().chain(&parts[place + 1..]));
                option.extend(left.iter().map(|part| part[0]).filter(|&heap| heap > 0));
                option.sort_unstable_by(|a, b| b.cmp(a));
                visit(&[&option])
            })?;
        }
        Ok(())
    }
}

impl Rules for Heaps {
    fn name(&self) -> String {
        match self.count {
            Some(count) => format!("heaps({},{count})", self.single.name()),
            None => format!("heaps({})", self.single.name()),
        }
    }

    fn space(&self) -> Arc<dyn Space> {
        match self.count {
            Some(count) => Piles::sorted(count),
            None => Arc::new(Partitions),
        }
    }

    fn options(&self, position: &mut [u64], control: &Control, visit: &mut Visit) -> Flow {
        match self.count {
            Some(_) => self.options_of_tuple(position, control, visit),
            None => self.options_of_partition(position, control, visit),
        }
    }

    fn splits(&self) -> bool {
        self.count.is_some() && self.single.splits()
    }

    fn about(&self) -> [String; 2] {
        [
            format!("Move in any one heap. {}", self.single.about()[0]),
            "In normal play the value is the XOR of the heaps' values, by the Sprague-Grundy theorem.".into(),
        ]
    }

    fn recipe(&self) -> Option<&Recipe> {
        self.single.recipe()
    }

    fn shifts_with_piles(&self) -> bool {
        self.count.is_some() && self.single.shifts_with_piles()
    }
}
