//! A space with no ranks has no tables and no rows, and its positions are searched.

use std::sync::Arc;

use grundydb::internals::control::Control;
use grundydb::internals::game::options::{Flow, Visit};
use grundydb::internals::rules::Rules;
use grundydb::internals::space::field::{Field, Fields};
use grundydb::internals::space::notation::{Notation, Style};
use grundydb::internals::space::position::Position;
use grundydb::internals::space::sketch::Hints;
use grundydb::internals::{Space, game_of, parts};
use grundydb::{Batch, Result};

use crate::common::{Scratch, game};
use crate::naive::{Naive, tuples};

/// Wythoff's game, on piles that have lost their order.
#[derive(Debug)]
struct Unranked(Arc<dyn Space>);

impl Space for Unranked {
    fn level_field(&self) -> Field {
        self.0.level_field()
    }

    fn level(&self, position: &[u64]) -> u64 {
        self.0.level(position)
    }

    fn dimension(&self, level: u64) -> usize {
        self.0.dimension(level)
    }

    fn fields(&self) -> Vec<Field> {
        self.0.fields()
    }

    fn measure(&self, position: &[u64], fields: &mut Fields) {
        self.0.measure(position, fields);
    }

    fn hints(&self) -> Hints {
        self.0.hints()
    }

    fn style(&self) -> Style {
        self.0.style()
    }

    fn read(&self, notation: &Notation) -> Result<Position> {
        self.0.read(notation)
    }

    fn columns(&self) -> Vec<String> {
        self.0.columns()
    }

    fn push_row(&self, position: &Position, batch: &mut Batch) {
        self.0.push_row(position, batch);
    }
}

struct OnUnranked(Arc<dyn Rules>);

impl Rules for OnUnranked {
    fn name(&self) -> String {
        "unranked".into()
    }

    fn space(&self) -> Arc<dyn Space> {
        Arc::new(Unranked(self.0.space()))
    }

    fn options(&self, position: &mut [u64], control: &Control, visit: &mut Visit) -> Flow {
        self.0.options(position, control, visit)
    }

    fn about(&self) -> [String; 2] {
        self.0.about()
    }
}

#[test]
fn its_positions_are_searched_and_it_has_no_table() {
    let (scratch, mut naive) = (Scratch::new(), Naive::new("wythoff"));
    let unranked = game_of(Arc::new(OnUnranked(parts(&game("wythoff")).0)));
    for position in tuples(2, 6) {
        let row = scratch.database.get(&unranked, &format!("{} {}", position[0], position[1])).unwrap();
        assert_eq!(row.parse("value"), Some(naive.value(&position)));
    }
    assert_eq!(scratch.database.query(&unranked, "best 4 5").unwrap().count(), 2);
    assert!(scratch.database.query(&unranked, "range max<=3").is_err());
    assert!(scratch.database.query(&unranked, "compute max<=3").is_err());
    assert_eq!(scratch.stored_values(), 0);
}
