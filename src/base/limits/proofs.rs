//! The limits on proofs.

limits! {
    BASE = 16, "for the base of a proof";
    STATES = 500_000_000, "for `states` in `prove` and `learn`";
    TRACKS = 128, "numbers that one automaton reads";
    FACTOR = 1_000_000_000_000, "for a factor or a divisor in a proof";
    UNROLLED = 100_000, "items of lists written out for a proof";
    COMBINED = 256, "items that vary in a list that a proof sums, indexes or takes an extreme of";
    SORTED = 32, "items that vary in a list that a proof sorts";
    STRATEGY_TERMS = 10_000, "terms in a rational strategy";
    TRANSITIONS = 10_000_000, "transitions of an automaton that is listed or written";
    DRAWN_STATES = 300, "states of an automaton in an SVG figure";
}
