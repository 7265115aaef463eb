//! What the kernel says of NIM(a,b) at any size.

use num_bigint::BigUint;
use num_traits::Zero;

use super::kernel::Kernel;
use super::limit::Polynomial;
use super::pairs::Pairs;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::nimber::{Outcome, Statistic};
use crate::base::text::polynomial;
use crate::game::shape::Nimab;
use crate::game::theory::{Known, Lists, PairAt, Shortlist, Theory};
use crate::select::matches::{Matches, Request};
use crate::select::selection::Selection;
use crate::space::position::Position;

pub struct KernelTheory {
    pub game: Nimab,
    pub statistic: Statistic,
}

impl KernelTheory {
    fn search(&self, control: &Control) -> Kernel {
        Kernel::new(self.game, self.statistic.is_misere(), control)
    }
}

impl Theory for KernelTheory {
    fn known(&self, position: &Position, control: &Control) -> Result<Option<Known>> {
        Ok(Some(Known::of_outcome(
            self.statistic,
            Outcome::by_criterion(self.search(control).loses(position.piles())?),
        )))
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn shortlist(
        &self,
        position: &Position,
        target: &BigUint,
        _: Option<u64>,
        control: &Control,
    ) -> Result<Option<Shortlist>> {
        if !target.is_zero() {
            return Ok(None);
        }
        Ok(Some(Shortlist { options: self.search(control).winning_moves(position.piles())?, complete: false }))
    }

    /// It lists P-positions, if there are finitely many. Every field grows with their index, so one bound is enough.
    fn lists(&self, selection: &Selection) -> Lists {
        let is_bounded = selection.positional_intervals().any(|(_, interval)| interval.high.is_some());
        let wants_losses = self.statistic != Statistic::Remoteness && selection.wants_only_zero();
        if is_bounded && wants_losses && selection.claim.is_none() { Lists::PastTable } else { Lists::Never }
    }

    fn matches(&self, request: Request) -> Result<Option<Box<dyn Matches>>> {
        Ok(Some(Box::new(Pairs::new(self.search(request.control), request)?)))
    }

    fn kernel(&self, control: &Control) -> Option<PairAt> {
        let kernel = self.search(control);
        Some(Box::new(move |n| kernel.pair(n).map(|pair| [pair.x, pair.y])))
    }

    fn facts(&self, control: &Control) -> Result<Vec<(&'static str, String)>> {
        let characteristic = Polynomial::new(self.game)?;
        let [root, limit] = characteristic.root_and_limit(control)?;
        Ok(vec![("polynomial", polynomial('z', characteristic.terms())), ("perron_root", root), ("limit", limit)])
    }
}
