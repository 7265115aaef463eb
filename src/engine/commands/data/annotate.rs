//! `annotate`: the row of each position in a file, and with `keep` the file's other columns.

use std::path::PathBuf;

use super::claims::{Claims, Row, positions};
use super::endless::Endless;
use super::file::Data;
use crate::base::batch::Batch;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::engine::open::path_of;
use crate::engine::plan::setting::Setting;
use crate::engine::plan::target::{Target, row_columns};
use crate::engine::result::rows::Rows;
use crate::formats::read::{self, Expect};
use crate::game::theory::Known;
use crate::syntax::ast::Filter;
use crate::syntax::data_file::DataFile;

/// A column of the file that follows the row's own.
struct Kept {
    /// Its name in the file, and how many columns before it have the same.
    name: String,
    namesakes: usize,
}

struct Annotation {
    claims: Claims,
    /// The row that was read to learn the columns.
    first: Option<Row>,
    /// The columns that the game gives.
    own: Vec<String>,
    is_of_sums: bool,
    has_partitions: bool,
    /// Whether the result is to take the place of the file.
    is_replaced: bool,
    /// `None` without `keep`.
    kept: Option<Vec<Kept>>,
}

/// The cells that the game's own columns do not take the place of. In a file that `is_replaced`, `Value` is not `value`.
fn others<'a>(row: &'a Row, own: &'a [String], is_replaced: bool) -> impl Iterator<Item = (Kept, &'a str)> {
    let is_own =
        move |name: &str| own.iter().any(|own| own == name || !is_replaced && own.eq_ignore_ascii_case(name.trim()));
    row.others.iter().enumerate().filter(move |(_, (name, _))| !is_own(name)).map(|(place, (name, text))| {
        let namesakes = row.others[..place].iter().filter(|(earlier, _)| earlier == name).count();
        (Kept { name: name.clone(), namesakes }, text.as_str())
    })
}

/// A kept cell is an integer only if it would be written back just as it is.
fn push_kept(text: &str, batch: &mut Batch) {
    match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => batch.number(number),
        _ if text.is_empty() => batch.push(Cell::Empty),
        _ => batch.text(text),
    };
}

impl Annotation {
    /// The names of all the columns, no two alike.
    fn columns(&self) -> Vec<String> {
        let mut columns = self.own.clone();
        // A file that is replaced keeps its own names for the position.
        let names = self.claims.reader.position_names();
        let is_position = |own: &String| {
            ["heap", "word", "partition", "graph", "position"].contains(&own.as_str()) || own.starts_with('x')
        };
        if self.is_replaced && columns.iter().take_while(|own| is_position(own)).count() == names.len() {
            columns[..names.len()].clone_from_slice(&names);
        }
        for kept in self.kept.iter().flatten() {
            let stem = if kept.name.is_empty() { "unnamed" } else { &kept.name };
            let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
            let name = names.find(|name| !columns.contains(name));
            columns.extend(name);
        }
        columns
    }

    /// The text for each kept column. Fails if a cell has no column to go into.
    fn kept_cells<'a>(&'a self, row: &'a Row) -> Result<Vec<&'a str>> {
        let kept = self.kept.as_deref().unwrap_or_default();
        let mut cells = vec![""; kept.len()];
        for (column, text) in others(row, &self.own, self.is_replaced).filter(|(_, text)| !text.is_empty()) {
            let is_it = |known: &Kept| known.name == column.name && known.namesakes == column.namesakes;
            let name = quoted(&column.name);
            match kept.iter().position(is_it) {
                Some(place) => cells[place] = text,
                None if self.kept.is_some() => {
                    let help = "give the first row every column";
                    return Err(Error::input(format!("{name} is not among the first row's columns")).with_help(help));
                }
                None => {
                    let help = "add `keep` after the file's name, or write into another file";
                    return Err(Error::input(format!("the column {name} would be lost")).with_help(help));
                }
            }
        }
        Ok(cells)
    }

    /// Refuses to put the game's cells in the place of others that the file has under the same names.
    fn require_same_cells(&self, row: &Row, known: &Known) -> Result<()> {
        let columns = row.target.columns();
        let mut own = Batch::new(columns.len());
        row.target.push_row(known, &mut own);
        for (name, text) in row.others.iter().filter(|(_, text)| !text.is_empty()) {
            if columns.iter().position(|own| own == name).is_some_and(|place| own.row(0).cell(place).to_text() != *text)
            {
                let message = format!("{} in the column {} would be lost", quoted(text), quoted(name));
                return Err(Error::input(message).with_help("write into another file; `check` lists wrong values"));
            }
        }
        Ok(())
    }

    fn push(&self, row: &Row, batch: &mut Batch) -> Result<()> {
        if matches!(row.target, Target::Sum(_)) != self.is_of_sums {
            return Err(Error::input("sums and single positions have different columns, so one file cannot mix them"));
        }
        let (kept, known) = (self.kept_cells(row)?, row.target.evaluate(&self.claims.context)?);
        if self.is_replaced {
            self.require_same_cells(row, &known)?;
        }
        if self.has_partitions {
            batch.text(&row.partition().unwrap_or_default());
        }
        row.target.push_row(&known, batch);
        kept.into_iter().for_each(|text| push_kept(text, batch));
        Ok(())
    }

    fn push_next(&mut self, batch: &mut Batch) -> Result<bool> {
        let row = if self.first.is_some() { self.first.take() } else { self.claims.next(false)? };
        if self.is_replaced && self.claims.left_out > 0 {
            let error = Error::input("the rows that the filter leaves out would be lost");
            return Err(error.with_help("write into another file"));
        }
        let Some(row) = row else { return Ok(false) };
        self.push(&row, batch).map_err(|error| self.claims.reader.locate(error))?;
        Ok(true)
    }
}

/// A file whose positions are to be given their rows.
pub struct Annotate {
    data: Data,
    pub in_order: Endless,
    keeps: bool,
    /// The file itself, if the result is to replace it. None of its cells may then be lost.
    pub rewrites: Option<PathBuf>,
}

impl Annotate {
    pub fn bind(setting: Setting, file: &DataFile, rows: &Filter, keeps: bool) -> Result<Self> {
        let in_order = Endless::new(setting.context, setting.game, rows)?;
        let data = Data::bind(setting, file)?;
        Ok(Self { rewrites: data.is_replaced.then(|| path_of(&file.name)), data, in_order, keeps })
    }

    pub fn run(self, Setting { context, game, .. }: Setting) -> Result<Rows> {
        let Self { data, in_order, keeps, .. } = self;
        let (control, shape, is_replaced) = (context.control(), data.shape, data.is_replaced);
        // A file that is replaced must be seen to have nothing else.
        let others_matter = keeps || is_replaced;
        let expect =
            Expect { positions: positions(game, in_order.selection()), others: others_matter, ..Expect::default() };
        let file = data.open(expect, control)?;
        let reader = match shape {
            Some(shape) => file.read_as(shape)?,
            None => read::choose(file, None, control)?,
        };
        let mut claims = Claims::new(context, game, reader, in_order).filtered();
        let first = claims.next(false)?;
        claims.note_order();

        let mut own = first.as_ref().map_or_else(|| row_columns(game), |row| row.target.columns());
        let has_partitions = first.as_ref().is_some_and(|row| row.is_partition);
        if has_partitions {
            own.insert(0, "partition".into());
        }
        // A spreadsheet may leave columns at the right that have neither names nor cells.
        let is_real = |(kept, text): &(Kept, &str)| !kept.name.is_empty() || !text.is_empty();
        let kept = keeps.then(|| {
            first.iter().flat_map(|row| others(row, &own, is_replaced)).filter(is_real).map(|(kept, _)| kept).collect()
        });
        let is_of_sums = first.as_ref().is_some_and(|row| matches!(row.target, Target::Sum(_)));
        let mut annotation = Annotation { claims, first, own, is_of_sums, has_partitions, is_replaced, kept };
        Ok(context.rows(annotation.columns(), Box::new(move |batch| annotation.push_next(batch))))
    }
}
