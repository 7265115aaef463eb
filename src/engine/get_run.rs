//! A run of `get` lines that the table answers as it stands. They share one plan, as those of a prepared statement do.

use super::catalog::reader::Reader;
use super::commands::positions::{columns, push_answer};
use super::plan::target::{Part, Target};
use super::session::Session;
use crate::base::batch::Batch;
use crate::base::listing::Schema;
use crate::base::threads::{cores, parallel_map};
use crate::formats::write::each_by_itself;
use crate::game::theory::Known;
use crate::syntax::parse_get;

/// Fewer lines than this do not repay waking a thread.
const LINES_A_THREAD: usize = 128;

impl Session {
    /// The output of the first lines, as far as each is a `get` of one stored position, and how many those are.
    ///
    /// It must follow a `get`, which has checked the game in use. A line that fails is left to be run by itself.
    pub(crate) fn get_run(&self, lines: &[&str]) -> (Vec<u8>, usize) {
        let shares = lines.chunks(lines.len().div_ceil(cores()).max(LINES_A_THREAD));
        let answers = parallel_map(shares.clone().collect(), |share| self.answer_gets(share).unwrap_or_default());
        let (mut output, mut count) = (Vec::new(), 0);
        for (share, (text, answered)) in shares.zip(answers) {
            output.extend(text);
            count += answered;
            if answered < share.len() {
                break;
            }
        }
        (output, count)
    }

    fn answer_gets(&self, lines: &[&str]) -> Option<(Vec<u8>, usize)> {
        let (game, catalog) = (Some(self.game()).filter(|game| !game.is_loopy())?, &self.database.catalog);
        let mut positions = lines.iter().map_while(|line| game.position(&parse_get(line)?).ok()).peekable();
        let first = Target::Single(Part { game: game.clone(), position: positions.peek()?.clone() });
        let (mut reader, schema) = (Reader::recent(&catalog.table(game)).ok()??, Schema::new(columns(&first)));
        let mut rows = Batch::new(schema.columns.len());
        for position in positions.take_while(|position| !game.is_misere_sum(position)) {
            let Ok(Some(value)) = reader.value_as_typed(&position) else { break };
            game.space.push_row(&position, &mut rows);
            push_answer(&Known::Value(value.into()), game.statistic, &mut rows);
        }
        Some(each_by_itself(&schema, &rows, self.format, &catalog.control))
    }
}
