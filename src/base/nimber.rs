//! The value of a position, and how it follows from the values of its options.

/// A stored value. A value never exceeds the length of the longest play.
pub type Nimber = u32;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The previous player: the mover loses.
    P,
    /// The next player, who is the mover.
    N,
    /// Neither: play goes on for ever.
    D,
    /// It is not decided, as play runs past what was searched.
    Unknown,
}

impl Outcome {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::P, Self::N, Self::D, Self::Unknown];
    /// From whether a position meets the criterion for P-positions of a game that always ends.
    pub fn by_criterion(mover_loses: bool) -> Self {
        if mover_loses { Self::P } else { Self::N }
    }

    /// How it is written.
    pub fn letter(self) -> &'static str {
        match self {
            Self::P => "P",
            Self::N => "N",
            Self::D => "D",
            Self::Unknown => "?",
        }
    }

    /// What a table of outcomes stores for it, in a game that always ends.
    pub fn value(self) -> Nimber {
        Nimber::from(self != Self::P)
    }
}

/// Which number a table keeps for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    /// The Sprague-Grundy value: the mex of the options.
    Grundy,
    /// The misère Grundy value: 1 at a terminal position, otherwise the mex.
    Misere,
    /// Smith's remoteness: the moves left if the winner hurries and the loser stalls.
    Remoteness,
    /// 0 where the mover loses, and 1 elsewhere.
    Outcome,
    /// The same in misère play.
    MisereOutcome,
    /// Another of these, where play may go on for ever. A position may then have none.
    ///
    /// It shares no table, theorem or solver with that other, so the tests of what kind a statistic is all say no.
    Loopy(&'static Statistic),
}

impl Statistic {
    /// The outcome of a position with this value.
    pub fn outcome(self, value: u64) -> Outcome {
        Outcome::by_criterion(match self {
            Self::Grundy | Self::Misere | Self::Outcome | Self::MisereOutcome => value == 0,
            Self::Remoteness => value.is_multiple_of(2),
            Self::Loopy(inner) => return inner.outcome(value),
        })
    }

    /// The statistic that a loopy one extends, or else itself.
    pub fn without_loops(self) -> Self {
        if let Self::Loopy(inner) = self { *inner } else { self }
    }

    /// The value of every position with this outcome, if they all have the same.
    pub fn value_of(self, outcome: Outcome) -> Option<Nimber> {
        match self {
            Self::Grundy | Self::Misere => (outcome == Outcome::P).then_some(0),
            Self::Outcome | Self::MisereOutcome => Some(outcome.value()),
            Self::Remoteness | Self::Loopy(_) => None,
        }
    }

    /// What a value means, for `info`.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Grundy => "the Sprague-Grundy value; the mover loses at 0",
            Self::Misere => "the misère Grundy value, 1 where there is no move; the mover loses at 0",
            Self::Remoteness => "Smith's remoteness; the mover loses where it is even",
            Self::Outcome => "0 where the mover loses, and 1 elsewhere",
            Self::MisereOutcome => "0 where the mover loses in misère play, and 1 elsewhere",
            Self::Loopy(Self::Grundy) => "the generalised Grundy value, where it is finite; the mover loses at 0",
            Self::Loopy(Self::Remoteness) => "Smith's remoteness, which a draw lacks; the mover loses where it is even",
            Self::Loopy(Self::Misere) => "0 where the mover loses in misère play, and none elsewhere",
            Self::Loopy(_) => "0 where the mover loses, 1 where the mover wins, and none at a draw",
        }
    }

    /// Whether the value of positions side by side is the nim-sum of theirs.
    pub fn is_additive(self) -> bool {
        self == Self::Grundy
    }

    /// The value of a position that has no move.
    pub fn terminal(self) -> Nimber {
        Nimber::from(self.is_misere())
    }

    /// The value of a position whose options' values have this mex. Remoteness does not go by that.
    #[inline]
    pub fn value_of_mex(self, mex: Nimber, has_option: impl FnOnce() -> bool) -> Nimber {
        match mex {
            0 if self.is_misere() && !has_option() => 1,
            _ if self.is_outcome() => mex.min(1),
            _ => mex,
        }
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(self) -> bool {
        matches!(self, Self::Misere | Self::MisereOutcome)
    }

    /// Whether it keeps only who wins.
    pub fn is_outcome(self) -> bool {
        matches!(self, Self::Outcome | Self::MisereOutcome)
    }
}

/// What remoteness needs of a position's options. A mex needs only whether there is any.
#[derive(Clone, Copy, Debug)]
pub struct Extremes {
    /// Whether there is an option.
    pub any: bool,
    /// The least even value, or `Nimber::MAX`.
    pub least_even: Nimber,
    /// The greatest value.
    pub greatest: Nimber,
}

impl Extremes {
    /// No option.
    pub const NOTHING: Self = Self { any: false, least_even: Nimber::MAX, greatest: 0 };

    /// The same with one more option.
    #[inline(always)]
    pub fn with(self, value: Nimber) -> Self {
        let unless_odd = value | (value & 1).wrapping_neg();
        Self { any: true, least_even: self.least_even.min(unless_odd), greatest: self.greatest.max(value) }
    }

    /// The remoteness of the position.
    #[inline(always)]
    pub fn remoteness(self) -> Nimber {
        if self.any { 1 + self.least_even.min(self.greatest) } else { 0 }
    }
}

/// Gathers the values of one position's options, and gives that position's value.
pub struct OptionValues {
    statistic: Statistic,
    /// `seen[v] == round` marks `v`, so nothing is cleared between positions.
    seen: Vec<u64>,
    round: u64,
    extremes: Extremes,
}

impl OptionValues {
    /// Starts with no options.
    pub fn new(statistic: Statistic) -> Self {
        Self { statistic, seen: Vec::new(), round: 1, extremes: Extremes::NOTHING }
    }

    /// Records the value of one option.
    #[inline(always)]
    pub fn add(&mut self, value: Nimber) {
        if self.statistic == Statistic::Remoteness {
            self.extremes = self.extremes.with(value);
            return;
        }
        self.extremes.any = true;
        if value as usize >= self.seen.len() {
            self.seen.resize(value as usize + 64, 0);
        }
        self.seen[value as usize] = self.round;
    }

    /// The position's value. Afterwards there are no options again.
    #[inline(always)]
    pub fn take(&mut self) -> Nimber {
        let extremes = std::mem::replace(&mut self.extremes, Extremes::NOTHING);
        if self.statistic == Statistic::Remoteness {
            return extremes.remoteness();
        }
        let mex = self.seen.iter().take_while(|&&round| round == self.round).count();
        self.round += 1;
        self.statistic.value_of_mex(mex as Nimber, || extremes.any)
    }
}
