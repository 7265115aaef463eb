//! `into` and `index`: whether a command's result can take them, and writing it to its file.

use std::io::Write;
use std::path::PathBuf;

use super::answer::{Answer, Saved};
use super::context::Context;
use super::files::open::path_of;
use super::plan::{Plan, Setting, Work};
use crate::base::error::{Error, Result};
use crate::base::machine::output::is_same_file;
use crate::base::text::quoted;
use crate::formats::figure::ImageFormat;
use crate::formats::write::{self, Destination, FileKind, Format, Options, write_error};
use crate::store::folder::is_database_file;
use crate::syntax::ast::Name;
use crate::syntax::statement::Statement;

/// Where a result goes, and in what form.
pub struct Delivery<'a> {
    /// The file, unless the result goes back to the caller.
    into: Option<&'a Name<'a>>,
    format: Format,
    first_index: Option<i64>,
    /// The format of a picture, unless it is text.
    image: Option<ImageFormat>,
    /// The file that the result replaces, none of whose cells may be lost.
    rewrites: Option<PathBuf>,
}

/// Refuses to write over what the session lives on.
pub fn require_spare(setting: Setting, file: &Name) -> Result<()> {
    let path = path_of(file);
    let what = if file.text == "-" {
        return Ok(());
    } else if is_same_file(&path, setting.context.catalogue.folder.root()) {
        "the archive that is in use"
    } else if is_database_file(&path) {
        "part of a database"
    } else if setting.scripts.iter().any(|script| is_same_file(&path, script)) {
        "the script that is running"
    } else {
        return Ok(());
    };
    Err(Error::input(format!("{} is {what}", quoted(file.text))).at(&file.span).with_help("write into another file"))
}

impl<'a> Delivery<'a> {
    /// Checks the clauses against what the command gives. It touches no file.
    pub fn bind(setting: Setting, statement: &'a Statement<'a>, plan: &Plan) -> Result<Self> {
        let (work, format) = (&plan.work, setting.format);
        let has_rows = matches!(work, Work::Positions(..) | Work::Rows(..));
        let into = statement.into.as_ref().filter(|into| into.text != "-");
        let (mut format, mut image) = (format, None);
        if let Some(file) = &statement.into {
            let kind = FileKind::of(file.text);
            let fits = match work {
                Work::Positions(..) | Work::Rows(..) => kind.for_rows(format).map(|own| format = own),
                Work::Plot(_) => kind.for_plot().map(|own| image = own),
                Work::Diagram(_) => kind.for_diagram().map(|own| image = own),
                Work::Message(_) => kind.for_text(),
                Work::Document(_) => Ok(()),
                Work::Effect(_) => Err(Error::input("this command has no result to write")),
            };
            fits.map_err(|error| error.at(&file.span))?;
            require_spare(setting, file)?;
        }
        if let Some((_, span)) = statement.index.as_ref().filter(|_| !has_rows || format != Format::Bfile) {
            let help = "write the rows `into` a file such as `b.bfile`, or choose `format bfile`";
            return Err(Error::input("`index` is for the rows of a b-file").at(span).with_help(help));
        }
        Ok(Self {
            into,
            format,
            first_index: statement.index.as_ref().map(|(index, _)| *index),
            image,
            rewrites: plan.rewrites.clone(),
        })
    }

    /// Runs the command, and writes its answer to the file if there is one. A file that cannot be written stops it first.
    pub fn deliver(self, context: &Context, run: impl FnOnce() -> Result<Answer>) -> Result<Answer> {
        let Some(mut file) = self.into.map(Destination::create).transpose()?.flatten() else { return run() };
        let mut write_all = |bytes: &[u8]| file.write_all(bytes).map(|()| None).map_err(write_error);
        let answer = run()?;
        let is_message = matches!(answer, Answer::Message(_));
        let written = match answer {
            Answer::Picture(picture) => write_all(&picture.file(self.image)?),
            Answer::Message(text) => write_all(text.as_bytes()),
            #[cfg(feature = "parquet")]
            Answer::Rows(mut rows) if self.into.is_some_and(|into| FileKind::of(into.text) == FileKind::Parquet) => {
                let folder = file.folder();
                crate::formats::parquet::write(&mut rows, &mut file, &folder, context.control()).map(Some)
            }
            Answer::Rows(mut rows) => {
                let options = Options {
                    format: self.format,
                    first_index: self.first_index,
                    page: None,
                    bars: false,
                    width: None,
                };
                write::write(&mut rows, &options, &mut file, context.control()).map(|written| Some(written.rows))
            }
            other => return Ok(other),
        };
        if let Some(old) = self.rewrites.filter(|_| written.is_ok()) {
            file.require_cells_of(&old)?;
        }
        Ok(Answer::Saved(Saved { rows: file.commit_after(written)?, is_message, report: context.report.clone() }))
    }
}
