//! Estimates, progress and Ctrl-C.

use std::sync::Arc;

use grundydb::ErrorKind;
use grundydb::internals::Definitions;
use grundydb::internals::control::Control;
use grundydb::internals::method::Trust;
use grundydb::internals::solve::job::Job;

use crate::common::{Impatient, game};

#[test]
fn a_position_with_very_many_options_can_be_interrupted() {
    // The table has 33 positions, so the loop itself polls a few times at most.
    let job = Job::new(&game("exactslow(32,16)"), 1, Trust::RulesOnly).unwrap();
    let error = job.values(&Control::new(Arc::new(Impatient(5.into())))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn the_estimate_sees_a_few_positions_with_very_many_options() {
    let seconds = |name, level| Job::new(&game(name), level, Trust::RulesOnly).unwrap().seconds(0);
    assert!(seconds("exactslow(32,16)", 1) >= 10.0);
    assert!(seconds("remoteness(moore(32,16))", 1) >= 10.0);
    assert!(seconds("nimhoff(32,17)", 2) >= 10.0);
    assert!(seconds("nimhoff(32,1)", 2) < 0.1);
}

#[test]
fn the_estimate_is_near_the_work_that_is_then_counted() {
    // Their work goes into a search, into a few positions with very many moves, and into a pass for each value.
    for (name, level) in [("silver_dollar", 19), ("mock_turtles", 1_100), ("loopy(nim(2))", 180)] {
        let job = Job::new(&Definitions::shipped().game(name).unwrap(), level, Trust::Tuned).unwrap();
        let (estimate, control) = (job.seconds(0), Control::default());
        job.values(&control).unwrap();
        let ratio = estimate / (control.budget().spent() as f64 / 1e9);
        assert!((0.5..2.0).contains(&ratio), "{name}: {estimate} s is {ratio} times the work");
    }
}

#[test]
fn the_work_of_an_option_grows_with_the_piles_that_it_sorts() {
    let (job, control) = (Job::new(&game("nimhoff(32,3)"), 2, Trust::Tuned).unwrap(), Control::default());
    let positions = job.values(&control).unwrap().len() as u64;
    // A position has on average more than 200 ways to take two tokens.
    assert!(control.budget().spent() > positions * 200 * 32, "{}", control.budget().spent());
}
