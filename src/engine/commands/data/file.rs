//! A file of positions or values that a command names, with what the user says of it.

use std::io::Cursor;
use std::path::Path;

use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::machine::output::is_same_file;
use crate::base::text::quoted;
use crate::engine::open::{open, path_of};
use crate::engine::plan::setting::Setting;
use crate::formats::read::{Expect, Input, Opened, Shape, shape_named};
use crate::syntax::data_file::DataFile;

/// The file, open but not yet read.
pub struct Data {
    input: Input,
    /// The shape after `as`.
    pub shape: Option<&'static Shape>,
    columns: Vec<String>,
    /// Whether the command's result is to replace this very file.
    pub is_replaced: bool,
}

/// Whether a text is terms rather than a file's name. A file of that name comes first.
fn is_terms(text: &str) -> bool {
    let has_numbers_alone = text.chars().all(|c| c.is_ascii_digit() || ",.…-*[](){}".contains(c));
    has_numbers_alone && text.contains(|c: char| c.is_ascii_digit()) && !Path::new(text).exists()
}

impl Data {
    fn new(input: Input, file: &DataFile, is_replaced: bool) -> Result<Self> {
        let shape = file.shape.as_ref().map(|word| shape_named(word.text).map_err(|error| error.at(&word.span)));
        let columns = file.columns.iter().map(|column| column.text.to_owned()).collect();
        Ok(Self { input, shape: shape.transpose()?, columns, is_replaced })
    }

    pub fn bind(setting: Setting, file: &DataFile) -> Result<Self> {
        let is_replaced =
            setting.into.is_some_and(|into| into.text != "-" && is_same_file(&path_of(&file.name), &path_of(into)));
        Self::new(open(setting, &file.name)?, file, is_replaced)
    }

    /// The same, where terms may be typed in the place of a name.
    pub fn bind_or_type(setting: Setting, file: &DataFile, is_typed: bool) -> Result<Self> {
        if !is_typed && !is_terms(file.name.text) {
            return Self::bind(setting, file);
        }
        let bytes = Box::new(Cursor::new(file.name.text.to_owned()));
        Self::new(Input { name: "the list".into(), bytes }, file, false)
    }

    /// Refuses a result that would take the place of the values that it is about.
    pub fn kept_whole(self, setting: Setting) -> Result<Self> {
        match setting.into.filter(|_| self.is_replaced) {
            None => Ok(self),
            Some(into) => {
                let message = format!("the result would replace {}, which it is about", quoted(into.text));
                Err(Error::input(message).at(&into.span).with_help("write it into another file"))
            }
        }
    }

    /// Reads the start of the file.
    pub fn open(self, expect: Expect, control: &Control) -> Result<Opened> {
        Opened::new(self.input, Expect { columns: self.columns, ..expect }, control)
    }
}
