//! The work of a game's moves, counted on a sample of its positions.

use crate::expr::plain;
use crate::expr::ruleset::Ruleset;
use crate::game::evaluated::as_rules_see;
use crate::solve::method::Scope;

/// Where the sampled positions lie, in 97ths of the table: a prime, so that they fall on no pattern of a grid.
const SAMPLES: [u64; 5] = [87, 48, 10, 68, 29];
/// Where a position of about the mean work lies.
const TYPICAL: u64 = 53;

/// The work of listing one position's options.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub options: f64,
    pub steps: f64,
    pub arithmetic: f64,
    /// Whether there were too many steps to count, so that this comes from smaller positions and their growth.
    pub is_cut_short: bool,
}

impl Effort {
    fn times(self, factor: f64) -> Self {
        Self {
            options: self.options * factor,
            steps: self.steps * factor,
            arithmetic: self.arithmetic * factor,
            ..self
        }
    }
}

/// The mean over the positions of a scope, under some of its game's moves.
pub fn mean_effort(rules: &Ruleset, scope: &Scope) -> Effort {
    // The fewer the positions, the more steps each may take before the table is out of a query's reach.
    let most = (2_000_000_000 / scope.size()).clamp(20_000, 1_000_000);
    let at = |size: u64, share: u64| {
        let position = as_rules_see(&rules.board, &scope.ranker.unrank((size - 1) * share / 97)).unwrap_or_default();
        let effort = plain::effort(rules, &position, most);
        let [options, steps, arithmetic] = [effort.options, effort.steps, effort.arithmetic].map(|count| count as f64);
        Effort { options, steps, arithmetic, is_cut_short: effort.steps >= most }
    };
    let mut sum = Effort::default();
    for share in SAMPLES.into_iter().filter(|_| !rules.moves.is_empty()) {
        let effort = at(scope.size(), share);
        if effort.is_cut_short {
            let grown = grown(scope, |level| at(scope.game.space.size(level).map_or(1, |size| size.max(1)), TYPICAL));
            return grown.filter(|grown| grown.steps > effort.steps).unwrap_or(effort);
        }
        sum.options += effort.options;
        sum.steps += effort.steps;
        sum.arithmetic += effort.arithmetic;
    }
    sum.times(1.0 / SAMPLES.len() as f64)
}

/// Doubles the level for as long as the work can be counted, and takes the last growth to go on.
fn grown(scope: &Scope, at_level: impl Fn(u64) -> Effort) -> Option<Effort> {
    let levels = (2..=scope.level().checked_ilog2()?).map(|power| 1 << power);
    let counted =
        Vec::from_iter(levels.map(|level| (level, at_level(level))).take_while(|(_, effort)| !effort.is_cut_short));
    let &[.., (_, before), (level, last)] = &counted[..] else { return None };
    let (growth, doublings) =
        ((last.steps / before.steps.max(1.0)).max(1.0), (scope.level() as f64 / level as f64).log2());
    Some(Effort { is_cut_short: true, ..last.times(growth.powf(doublings)) })
}
