//! `into` and `index`: whether a command's result can take them, and writing it to its file.

use std::io::Write;
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::engine::context::Context;
use crate::engine::open::require_spare;
use crate::engine::plan::node::Gives;
use crate::engine::plan::setting::Setting;
use crate::engine::result::answer::{Answer, Saved};
use crate::formats::figure::ImageFormat;
use crate::formats::write::{self, Destination, FileKind, Format, Options, write_error};
use crate::syntax::ast::Name;
use crate::syntax::statement::Statement;

/// Where a result goes, and in what form.
pub struct Output<'a> {
    /// The file, unless the result goes back to the caller.
    into: Option<&'a Name<'a>>,
    format: Format,
    first_index: Option<i64>,
    /// The format of a picture, unless it is text.
    image: Option<ImageFormat>,
    /// The file that the result replaces, none of whose cells may be lost.
    rewrites: Option<PathBuf>,
}

impl<'a> Output<'a> {
    /// Checks the clauses against what the command gives. It touches no file.
    pub fn bind(
        setting: Setting,
        statement: &'a Statement<'a>,
        gives: &Gives,
        rewrites: Option<PathBuf>,
    ) -> Result<Self> {
        let gives = if statement.plot.is_some() { &Gives::Plot } else { gives };
        if let Some(caption) = statement.title.iter().chain(statement.labels.iter().flatten()).next()
            && !matches!(gives, Gives::Plot)
        {
            return Err(Error::input("`title` and `labels` are for plots").at(&caption.span));
        }
        let has_rows = matches!(gives, Gives::Positions(_) | Gives::Rows(_) | Gives::RowsOfData);
        let into = statement.into.as_ref().filter(|into| into.text != "-");
        let (mut format, mut image) = (setting.format, None);
        if let Some(file) = &statement.into {
            let kind = FileKind::of(file.text);
            let fits = match gives {
                Gives::Positions(_) | Gives::Rows(_) | Gives::RowsOfData => {
                    kind.for_rows(format).map(|own| format = own)
                }
                Gives::Plot => kind.for_plot().map(|own| image = own),
                Gives::Diagram => kind.for_diagram().map(|own| image = own),
                Gives::Message => kind.for_text(),
                Gives::Document => Ok(()),
                Gives::Nothing => Err(Error::input("this command has no result to write")),
            };
            fits.map_err(|error| error.at(&file.span))?;
            require_spare(setting, file)?;
        }
        if let Some((_, span)) = statement.index.as_ref().filter(|_| !has_rows || format != Format::Bfile) {
            let help = "write the rows `into` a file such as `b.bfile`, or choose `format bfile`";
            return Err(Error::input("`index` is for the rows of a b-file").at(span).with_help(help));
        }
        Ok(Self { into, format, first_index: statement.index.as_ref().map(|(index, _)| *index), image, rewrites })
    }

    /// Starts on the file, if there is one.
    pub fn create(&self) -> Result<Option<Destination>> {
        Ok(self.into.map(Destination::create).transpose()?.flatten())
    }

    /// Writes the answer to that file.
    pub fn write(self, context: &Context, answer: Answer, mut file: Destination) -> Result<Answer> {
        let mut write_all = |bytes: &[u8]| file.write_all(bytes).map(|()| None).map_err(write_error);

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
        Ok(Answer::Saved(Saved { rows: file.commit_after(written)?, report: context.report.clone() }))
    }
}
