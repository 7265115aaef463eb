//! `check`: the values in a file that are wrong.

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use super::claims::{Claims, Row, fixed_value, positions};
use super::endless::Endless;
use super::file::Data;
use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::nimber::Outcome;
use crate::base::text::{counted, grouped};
use crate::engine::context::Context;
use crate::engine::plan::query::Query;
use crate::engine::plan::setting::Setting;
use crate::engine::plan::target::{Target, push_value};
use crate::engine::result::rows::Stream;
use crate::engine::values::access::Purpose;
use crate::engine::values::resolver::Values;
use crate::formats::read::{self, Expect, Reader, Score};
use crate::game::Game;
use crate::game::theory::Known;
use crate::select::board::pile_count;
use crate::select::selection::Selection;
use crate::solve::misere::game::HeapRules;
use crate::solve::misere::genus::Genera;
use crate::solve::period::Theorem;
use crate::space::position::{Position, saturated, widened};
use crate::syntax::ast::Filter;
use crate::syntax::data_file::DataFile;

/// A reading of a file is judged by so many values, or by fewer once most of a few are wrong.
const TRIED: u64 = 1_000;
const FEW: u64 = 20;

/// What is wrong with a row.
enum Fault {
    /// The value, in whose place this is known.
    Value(Known),
    /// The outcome as given, and as it is.
    Outcome([Outcome; 2]),
    /// The genus as given, and as it is.
    Genus([String; 2]),
}

/// The exponents of a genus, less those that only go on alternating.
fn shortest(mut exponents: &[u8]) -> &[u8] {
    while let [.., repeated, _, last] = exponents
        && repeated == last
    {
        exponents = &exponents[..exponents.len() - 1];
    }
    exponents
}

fn genus_fault(context: &Context, target: &Target, value: &BigInt, exponents: &str) -> Result<Option<Fault>> {
    let (game, position) = match target {
        Target::Single(part) if part.game.is_one_heap() && part.position.piles().len() == 1 => {
            (part.game.in_normal_play(), &part.position)
        }
        _ => return Err(Error::input("a genus is checked only for one heap of a one-heap game")),
    };
    let true_value = Values::around(context, &game, position)?.exact(position)?;
    let (control, heap) = (context.control(), saturated(position.piles())[0]);
    let mut genera = Genera::new(Theorem::covering(&game), control);
    let genus = genera.exponents(&HeapRules::new(&game, control), heap)?.genus(true_value);
    let is_right = genus.split_once('^').is_some_and(|(own_value, own)| {
        own_value == value.to_string() && shortest(own.as_bytes()) == shortest(exponents.as_bytes())
    });
    Ok((!is_right).then(|| Fault::Genus([format!("{value}^{exponents}"), genus])))
}

/// The rows of the filter that a list of positions lacks, though they lie below its last. A symmetric image counts.
fn unlisted(
    context: &Context,
    game: &Game,
    selection: &Selection,
    listed: &[Position],
) -> Result<Vec<(Position, BigUint)>> {
    let (space, symmetry) = (&*game.space, game.rules.symmetry()?);
    let Some(last) = listed.iter().max_by_key(|position| space.level_of(position)) else { return Ok(Vec::new()) };
    let (mut selection, level) = (selection.clone(), space.level_of(last));
    selection.restrict(space.level_field(), 0, level);
    let (listed, last): (BTreeSet<&Position>, _) = (listed.iter().collect(), saturated(last.piles()));
    let (mut rows, mut missing) =
        (Query::plan_for(context, game, selection, Purpose::Lookup)?.open(context)?.all_rows()?, Vec::new());
    while rows.advance()? {
        let (position, value) = rows.found();
        let piles = saturated(position.piles());
        let is_missing = match pile_count(space) {
            0 => space.level_of(&position) < level && !listed.contains(&position),
            _ => {
                piles.iter().zip(&last).all(|(pile, most)| pile <= most)
                    && !symmetry.any_image(&piles, |image| listed.contains(&Position::Piles(widened(image))))
            }
        };
        missing.extend(is_missing.then_some((position, value)));
        limits::OPTIONS.check(missing.len()).map_err(|_| Error::limit("too many positions are missing to list"))?;
    }
    Ok(missing)
}

fn fault(context: &Context, Row { target, claim, .. }: &Row) -> Result<Option<Fault>> {
    if let (Some(value), Some(exponents)) = (&claim.value, &claim.exponents) {
        return genus_fault(context, target, value, exponents);
    }
    if claim.is_empty() {
        let help = "for a list of P-positions add `value=0`; `annotate` fills in values";
        return Err(Error::input("the value is missing").with_help(help));
    }
    let mut known = target.evaluate(context)?;
    let outcome = known.outcome(target.statistic());
    if outcome == Outcome::Unknown {
        return Err(
            Error::new(ErrorKind::NotStored, "this position is not decided").with_help("`compute` looks further")
        );
    }
    if let Some(given) = &claim.value {
        // An outcome refutes a value that implies the other one, but it confirms none.
        if let (Known::Outcome(_), Target::Single(part)) = (&known, target)
            && u64::try_from(given).is_ok_and(|given| target.statistic().outcome(given) == outcome)
        {
            known = Known::Value(Values::around(context, &part.game, &part.position)?.exact(&part.position)?);
        }
        if given.to_biguint().is_none_or(|given| known != Known::Value(given)) {
            return Ok(Some(Fault::Value(known)));
        }
    }
    Ok(claim.outcome.filter(|&given| given != outcome).map(|given| Fault::Outcome([given, outcome])))
}

/// How many of a reading's first values are right. A row that cannot be read ends the trial, as a wrong value.
fn score(mut claims: Claims) -> Result<Score> {
    let mut score = Score::default();
    while score.total < TRIED && (score.total < FEW || 2 * score.right >= score.total) {
        let row = claims.next(true);
        match row.and_then(|row| row.map(|row| fault(&claims.context, &row)).transpose()) {
            Ok(None) => break,
            Ok(Some(fault)) => score.right += u64::from(fault.is_none()),
            Err(error) if score.total == 0 || error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(_) => return Ok(Score { total: score.total + 1, ..score }),
        }
        score.total += 1;
    }
    Ok(score)
}

/// A check that is under way.
struct Checking {
    claims: Claims,
    game: Game,
    /// What a list of positions lacks, once it has been read to its end, and how many those are.
    missing: Option<(std::vec::IntoIter<(Position, BigUint)>, usize)>,
    checked: u64,
    wrong: u64,
    first_wrong_line: Option<u64>,
    /// Whether some word shows that no spreadsheet has taken the words for numbers.
    has_intact_word: bool,
}

impl Checking {
    /// Adds the next row that is wrong, and says whether there is one.
    fn next_wrong(&mut self, batch: &mut Batch) -> Result<bool> {
        while self.missing.is_none()
            && let Some(row) = self.claims.next(true)?
        {
            if self.checked == 0 {
                self.claims.note_order();
            }
            self.checked += 1;
            // A spreadsheet leaves one 0 of a word that is all zeros.
            let mut words = row.target.parts().iter().filter_map(|part| part.position.coins());
            self.has_intact_word |= words.any(|word| word.length > 1 && word.squares.first() != Some(&0));
            let fault = fault(&self.claims.context, &row).map_err(|error| self.claims.reader.locate(error))?;
            match (fault, &row.claim.value) {
                (Some(Fault::Value(known)), Some(given)) => {
                    push_value(batch.text(&row.position()).signed(given), &known)
                }
                (Some(Fault::Outcome([given, outcome])), _) => {
                    _ = batch.text(&row.position()).text(given.letter()).text(outcome.letter())
                }
                (Some(Fault::Genus([given, genus])), _) => _ = batch.text(&row.position()).text(&given).text(&genus),
                _ => continue,
            }
            self.wrong += 1;
            self.first_wrong_line.get_or_insert(self.claims.reader.line());
            return Ok(true);
        }
        if self.missing.is_none() {
            let missing = unlisted(&self.claims.context, &self.game, self.claims.selection(), &self.claims.listed)?;
            let count = missing.len();
            self.missing = Some((missing.into_iter(), count));
        }
        let Some((position, value)) = self.missing.as_mut().and_then(|(missing, _)| missing.next()) else {
            self.conclude();
            return Ok(false);
        };
        batch.text(&self.game.space.write(&position)).push(Cell::Empty).big(&value);
        Ok(true)
    }

    /// A likely cause of wrong values, other than the values themselves.
    fn likely_cause(&self) -> Option<&'static str> {
        let is_out_of_step = self.claims.first_in_order.is_some() && 2 * self.wrong > self.checked;
        match self.game.space.piles() {
            Some(2) if is_out_of_step => Some(
                "the values may be in another order: add `order total` for antidiagonals, `where x2<=x1` for a \
                 triangle, or `x1=3` for one row; `identify` tries all of these",
            ),
            Some(1) if is_out_of_step && self.game.is_one_heap() => {
                Some("the values may start at another heap: add `heap>=1`, or try `identify`")
            }
            None if self.game.space.has_letters() && !self.has_intact_word && !self.claims.reader.has_lengths() => {
                Some(
                    "no word starts with 0, so a spreadsheet has likely stripped the leading zeros; add a `length` column \
                 to restore them",
                )
            }
            _ => None,
        }
    }

    fn conclude(&self) {
        let (name, context, checked) =
            (self.claims.reader.name(), &self.claims.context, counted(self.checked, "value"));
        let missing = self.missing.as_ref().map_or(0, |(_, count)| *count);
        if missing > 0 {
            context.report.found(format!("{name} lacks {} below its last", counted(missing, "position")));
        }
        if let Some(line) = self.first_wrong_line {
            let cause = self.likely_cause().map(|cause| format!("\n{cause}")).unwrap_or_default();
            let wrong = grouped(self.wrong);
            context.report.found(format!("{name}: {wrong} of {checked} wrong, the first on line {line}{cause}"));
        } else if self.checked == 0 {
            let matching = if self.claims.left_out > 0 { " that match the filter" } else { "" };
            context.report.found(format!("{name} has no rows{matching}, so nothing was checked"));
        } else if missing == 0 {
            context.control().note(format!("{name}: {checked}, none wrong"));
        }
    }
}

/// A file whose values are to be checked.
pub struct Check {
    data: Data,
    pub in_order: Endless,
}

impl Check {
    pub fn bind(setting: Setting, file: &DataFile, rows: &Filter) -> Result<Self> {
        let in_order = Endless::new(setting.context, setting.game, rows)?;
        Ok(Self { data: Data::bind(setting, file)?.kept_whole(setting)?, in_order })
    }

    pub fn run(self, Setting { context, game, .. }: Setting) -> Result<Stream> {
        let Self { data, in_order } = self;
        let (control, shape) = (context.control(), data.shape);
        let may_be_list = fixed_value(in_order.selection()).is_some();
        let expect =
            Expect { positions: positions(game, in_order.selection()), values: true, may_be_list, ..Expect::default() };
        let file = data.open(expect, control)?;
        let mut judge = |reader: Reader| score(Claims::new(context, game, reader, in_order.restarted()));
        let reader = match shape {
            Some(shape) => file.read_as(shape)?,
            None => read::choose(file, Some(&mut judge), control)?,
        };
        let claims = Claims::new(context, game, reader, in_order).filtered();
        let mut check = Checking {
            claims,
            game: game.clone(),
            missing: None,
            checked: 0,
            wrong: 0,
            first_wrong_line: None,
            has_intact_word: false,
        };
        Ok(Box::new(move |batch| check.next_wrong(batch)))
    }
}
