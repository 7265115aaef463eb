//! LaTeX tables, in a `longtable` where they pass a page. Text stays text.

use super::encoder::{Columns, Encoder, panels};
use super::mathematics::typeset;
use crate::base::batch::{Batch, BatchRow};
use crate::base::cell::Cell;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::text::{joined, printable};

/// The most rows that a page takes.
const PAGE_ROWS: usize = 40;
/// The width of an article's text, and of a digit, in points.
const PAGE_WIDTH: usize = 345;
const DIGIT_WIDTH: usize = 5;
/// The space on each side of a cell: LaTeX's own, and that of a two-way table that needs the room.
const PADDING: usize = 6;
const TIGHT_PADDING: usize = 3;
/// A column with a longer sentence in it is set as a paragraph.
const LONG_TEXT: usize = 50;

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // In braces, so that a line break before them does not take them as its argument.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '`' => "\\textasciigrave{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        '⊕' => "$\\oplus$".into(),
        'φ' => "$\\varphi$".into(),
        _ => c.into(),
    };
    let text: String = printable(&text.replace('\n', " ")).chars().map(escape).collect();
    // TeX would join hyphens into a dash.
    text.replace("--", "-{}-").replace("--", "-{}-")
}

/// `2*q^13 + 4` or `ab^2 = a, c` in maths mode, if the text is nothing but such formulas.
fn mathematics(text: &str) -> Option<String> {
    let is_formula = !text.is_empty()
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "*^+-=, ".contains(c))
        && text.split('^').skip(1).all(|after| after.starts_with(|c: char| c.is_ascii_digit()));
    let power = |after: &str| {
        let (exponent, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        format!("^{{{exponent}}}{rest}")
    };
    let formula = |formula: &str| {
        let mut parts = formula.split('^');
        let start = parts.next().unwrap_or_default().to_owned();
        format!("${}$", parts.map(power).fold(start, |whole, part| whole + &part).replace('*', ""))
    };
    // A line may break between two formulas, but not within one.
    Some(joined(text.split(", ").map(formula), ", ")).filter(|set| is_formula && !set.contains("}^"))
}

/// Whether pdfLaTeX cannot set a character without more packages.
fn is_rare(c: char) -> bool {
    "«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ‚‛„‟‣․‥".contains(c) || c > 'ſ' && !('‐'..='…').contains(&c)
}

/// A cell as text, where a negative number gets a minus sign and not a hyphen.
fn plain(text: &str) -> String {
    let is_negative =
        text.strip_prefix('-').is_some_and(|size| size.parse::<f64>().is_ok() && !size.contains(char::is_alphabetic));
    if is_negative { format!("${text}$") } else { escaped(text) }
}

/// The name of a field in maths mode.
fn variable(name: &str) -> String {
    match name.strip_prefix('x').filter(|number| number.parse::<u8>().is_ok()) {
        Some(number) => format!("x_{{{number}}}"),
        None if name.len() == 1 => name.into(),
        None => format!("\\mbox{{{}}}", escaped(name)),
    }
}

pub struct Latex<'a> {
    columns: &'a Columns,
    control: &'a Control,
    /// The rows so far, until they are known to need a `longtable`. A two-way table is held whole.
    held: Option<Batch>,
    /// Whether some text has letters that pdfLaTeX does not know.
    has_rare_letters: bool,
}

impl<'a> Latex<'a> {
    pub fn new(columns: &'a Columns, control: &'a Control) -> Self {
        Self { columns, control, held: Some(columns.batch()), has_rare_letters: false }
    }

    fn line(&mut self, cells: impl Iterator<Item = String>, out: &mut Vec<u8>) {
        let line = joined(cells, " & ");
        self.has_rare_letters |= line.chars().any(is_rare);
        out.extend(line.bytes().chain(*b" \\\\\n"));
    }

    fn body_line<'c>(&mut self, cells: impl Iterator<Item = (usize, Cell<'c>)>, out: &mut Vec<u8>) {
        let names = &self.columns.names;
        let (mut is_keyed_formula, is_strategy) = (false, names.ends_with(&["when".into(), "move".into()]));
        let written = |(column, cell): (usize, Cell)| {
            let (name, text) = (names[column].as_str(), cell.to_text());
            let is_formula = matches!(name, "polynomial" | "genus" | "element") || name == "value" && is_keyed_formula;
            is_keyed_formula =
                name == "key" && matches!(&*text, "generators" | "relations" | "p_portion" | "polynomial");
            let is_expression = match name {
                "formula" => text.starts_with("value=0 iff ") || text.starts_with("value = "),
                "when" | "move" => is_strategy,
                _ => false,
            };
            let set = if is_expression { typeset(&text) } else { is_formula.then(|| mathematics(&text)).flatten() };
            set.unwrap_or_else(|| plain(&text))
        };
        self.line(cells.map(written), out);
    }

    /// Writes these columns of the rows, in an environment that stays open.
    fn open(&mut self, held: &Batch, panel: &[usize], out: &mut Vec<u8>) {
        let columns = self.columns;
        let is_long_text = |&column: &usize| {
            held.rows().any(|row| matches!(row.cell(column), Cell::Text(text) if text.len() > LONG_TEXT))
        };
        let paragraph = if panel.iter().filter(|column| is_long_text(column)).count() > 1 {
            "p{0.45\\linewidth}"
        } else {
            "p{0.7\\linewidth}"
        };
        let alignment = |&column: &usize| {
            let cells = || held.rows().map(move |row| row.cell(column));
            if columns.across.is_some() || cells().find(|&cell| cell != Cell::Empty).is_some_and(Cell::is_number) {
                "r"
            } else if is_long_text(&column) {
                paragraph
            } else {
                "l"
            }
        };
        let is_long = held.len() > PAGE_ROWS;
        let alignments: String = panel.iter().map(alignment).collect();

        out.extend(format!("\\begin{{{}}}{{{alignments}}}\n\\toprule\n", environment(is_long)).bytes());
        let heading = |&column: &usize| match &columns.across {
            Some(across) if column == 0 => {
                format!("${} \\backslash {}$", variable(&columns.names[0]), variable(across))
            }
            _ => plain(&columns.names[column]),
        };
        self.line(panel.iter().map(heading), out);
        out.extend(b"\\midrule\n");
        if is_long {
            out.extend(b"\\endhead\n\\bottomrule\n\\endfoot\n");
        }
        for row in held.rows() {
            self.body_line(panel.iter().map(|&column| (column, row.cell(column))), out);
        }
    }

    fn close(is_long: bool, out: &mut Vec<u8>) {
        if !is_long {
            out.extend(b"\\bottomrule\n");
        }
        out.extend(format!("\\end{{{}}}\n", environment(is_long)).bytes());
    }

    /// A two-way table, in as many panels as it takes to fit the page.
    fn write_grid(&mut self, held: &Batch, out: &mut Vec<u8>) {
        let corner = self.columns.names[0].len() + 2 + self.columns.across.as_ref().map_or(0, String::len);
        let digits = |(column, name): (usize, &String)| {
            let heading = if column == 0 { corner } else { name.len() };
            held.rows().map(|row| row.cell(column).to_text().len()).fold(heading, usize::max)
        };
        let digits: Vec<usize> = self.columns.names.iter().enumerate().map(digits).collect();
        let widths = |padding: usize| Vec::from_iter(digits.iter().map(|digits| digits * DIGIT_WIDTH + 2 * padding));
        let is_tight = widths(PADDING).iter().sum::<usize>() > PAGE_WIDTH;
        if is_tight {
            out.extend(format!("\\begingroup\\setlength{{\\tabcolsep}}{{{TIGHT_PADDING}pt}}\\noindent\n").bytes());
        }
        for (place, panel) in panels(&widths(TIGHT_PADDING), PAGE_WIDTH, true).iter().enumerate() {
            if place > 0 {
                out.extend(b"\\par\\medskip\\noindent\n");
            }
            self.open(held, panel, out);
            Self::close(held.len() > PAGE_ROWS, out);
        }
        if is_tight {
            out.extend(b"\\endgroup\n");
        }
    }

    fn all_columns(&self) -> Vec<usize> {
        (0..self.columns.names.len()).collect()
    }
}

fn environment(is_long: bool) -> &'static str {
    if is_long { "longtable" } else { "tabular" }
}

impl Encoder for Latex<'_> {
    fn row(&mut self, row: BatchRow, out: &mut Vec<u8>) -> Result<()> {
        let columns = self.columns;
        let Some(held) = &mut self.held else {
            self.body_line(columns.cells(row).enumerate(), out);
            return Ok(());
        };
        columns.hold(row, held);
        if let Some(held) = self.held.take_if(|held| held.len() > PAGE_ROWS && columns.across.is_none()) {
            self.open(&held, &self.all_columns(), out);
        }
        Ok(())
    }

    fn end(&mut self, _: bool, out: &mut Vec<u8>) -> Result<()> {
        match self.held.take() {
            None => Self::close(true, out),
            Some(held) if self.columns.across.is_some() => self.write_grid(&held, out),
            Some(held) => {
                self.open(&held, &self.all_columns(), out);
                Self::close(false, out);
            }
        }
        if self.has_rare_letters {
            self.control.note("some text has letters that pdfLaTeX does not know; LuaLaTeX and XeLaTeX take them");
        }
        Ok(())
    }
}
