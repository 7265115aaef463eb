//! The rows of a Parquet file, as text.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use num_bigint::BigInt;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;

use crate::base::error::{Error, Result};

/// A file that is open.
pub struct Reader {
    /// The names of its columns.
    pub names: Vec<String>,
    rows: RowIter<'static>,
}

/// The crate panics on some faulty files.
fn guarded<T>(call: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    let unreadable = |cause: String| Error::input(format!("this Parquet file cannot be read: {cause}"));
    let outcome = catch_unwind(AssertUnwindSafe(call)).map_err(|_| unreadable("it is damaged".into()))?;
    outcome.map_err(|cause| unreadable(cause.to_string()).with_help("save it as CSV"))
}

fn text(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Decimal(number) if number.scale() == 0 => BigInt::from_signed_bytes_be(number.data()).to_string(),
        other => other.to_string(),
    }
}

impl Reader {
    /// Reads the footer.
    pub fn new(file: File) -> Result<Self> {
        let file = guarded(|| SerializedFileReader::new(file))?;
        let fields = file.metadata().file_metadata().schema().get_fields();
        let names = fields.iter().map(|field| field.name().to_owned()).collect();
        Ok(Self { names, rows: RowIter::from_file_into(Box::new(file)) })
    }

    /// The cells of the next row.
    pub fn next_row(&mut self) -> Result<Option<Vec<String>>> {
        let row = guarded(|| self.rows.next().transpose())?;
        Ok(row.map(|row| row.get_column_iter().map(|(_, field)| text(field)).collect()))
    }
}
