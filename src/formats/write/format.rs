//! The formats of rows, by their names and by the names of files.

use std::fmt;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::text::{joined, quoted, suggestion};
use crate::formats::figure::ImageFormat;
use crate::syntax::ast::Name;

/// A way to write rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Table,
    Csv,
    Tsv,
    Json,
    Jsonl,
    Findstat,
    Bfile,
    Oeis,
    Markdown,
    Latex,
}

impl Format {
    const ALL: [Self; 10] = [
        Self::Table,
        Self::Csv,
        Self::Tsv,
        Self::Json,
        Self::Jsonl,
        Self::Findstat,
        Self::Bfile,
        Self::Oeis,
        Self::Markdown,
        Self::Latex,
    ];

    /// The name of each format, in the order of their declaration.
    pub const NAMES: [&str; 10] =
        ["table", "csv", "tsv", "json", "jsonl", "findstat", "bfile", "oeis", "markdown", "latex"];

    /// The format with this name, in any case.
    pub fn from_name(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let help = suggestion(name, Self::NAMES, &format!("the formats are {}", joined(Self::NAMES, ", ")));
            Error::input(format!("unknown format {}", quoted(name))).with_help(help)
        })
    }

    /// The same for a name in a command, to which an error points.
    pub fn named(name: &Name) -> Result<Self> {
        Self::from_name(name.text).map_err(|error| error.at(&name.span))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

/// The extensions of well-known formats that are not written here.
#[rustfmt::skip]
const FOREIGN: [&str; 58] = [
    "xlsx", "xlsm", "xls", "ods", "numbers", "docx", "doc", "odt", "rtf", "pptx", "ppt", "ipynb", "nb",
    "html", "htm", "xml", "yaml", "yml", "toml",
    "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "eps", "ps", "svgz", "emf",
    "gz", "bz2", "xz", "zst", "zip", "tar", "tgz", "7z",
    "parquet", "arrow", "feather", "npy", "npz", "mat", "h5", "hdf5", "pkl", "pickle", "rds", "rdata", "sqlite",
    "sqlite3", "duckdb",
    // These are written only by the commands that they belong to.
    "gdb", "dot", "walnut", "smt2", "lean",
];

const ROWS_HELP: &str = "rows go into .csv, .tsv, .json, .jsonl, .parquet, .md, .tex, .findstat, .bfile or .oeis";

/// What a file's name says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Rows in one format.
    Rows(Format),
    /// Rows as typed columns.
    #[cfg(feature = "parquet")]
    Parquet,
    /// A figure.
    Image(ImageFormat),
    /// Another format, by its extension.
    Foreign(&'static str),
    /// Anything: the name does not say.
    Unnamed,
}

impl FileKind {
    /// The kind that a name's extension stands for.
    pub fn of(name: &str) -> Self {
        let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some((stem, extension)) = name.rsplit_once('.') else { return Self::Unnamed };
        let is_oeis_name =
            stem.strip_prefix('b').is_some_and(|number| number.len() == 6 && number.parse::<u32>().is_ok());
        match extension {
            "csv" => Self::Rows(Format::Csv),
            "tsv" => Self::Rows(Format::Tsv),
            "json" => Self::Rows(Format::Json),
            "jsonl" | "ndjson" => Self::Rows(Format::Jsonl),
            "findstat" => Self::Rows(Format::Findstat),
            "bfile" | "b" => Self::Rows(Format::Bfile),
            "txt" if is_oeis_name => Self::Rows(Format::Bfile),
            "oeis" => Self::Rows(Format::Oeis),
            "md" | "markdown" => Self::Rows(Format::Markdown),
            "tex" | "latex" => Self::Rows(Format::Latex),
            #[cfg(feature = "parquet")]
            "parquet" => Self::Parquet,
            "png" => Self::Image(ImageFormat::Png),
            "svg" => Self::Image(ImageFormat::Svg),
            "pdf" => Self::Image(ImageFormat::Pdf),
            _ => FOREIGN.into_iter().find(|&known| known == extension).map_or(Self::Unnamed, Self::Foreign),
        }
    }

    fn refusal(self, result: &str, help: &str) -> Error {
        let kind = match self {
            Self::Rows(format) => format!("in the format `{format}`"),
            #[cfg(feature = "parquet")]
            Self::Parquet => "as a .parquet file".into(),
            Self::Image(image) => format!("as {image}"),
            Self::Foreign(extension) => format!("as a .{extension} file"),
            Self::Unnamed => "under this name".into(),
        };
        Error::input(format!("{result} cannot be written {kind}")).with_help(help)
    }

    /// The format in which such a file takes rows, which is `default` if its name does not say.
    pub fn for_rows(self, default: Format) -> Result<Format> {
        match self {
            Self::Rows(format) => Ok(format),
            Self::Unnamed => Ok(default),
            // Parquet has a writer of its own. Like CSV, it takes no `index`.
            #[cfg(feature = "parquet")]
            Self::Parquet => Ok(Format::Csv),
            Self::Image(ImageFormat::Png) => Err(Error::input("only `plot` writes a PNG").with_help(ROWS_HELP)),
            Self::Image(_) => Err(self.refusal("rows", "`plot` and `show` draw figures; for a table, write .tex")),
            Self::Foreign(_) => Err(self.refusal("rows", ROWS_HELP)),
        }
    }

    /// The format in which it takes a plot; `None` for text.
    pub fn for_plot(self) -> Result<Option<ImageFormat>> {
        match self {
            Self::Image(image) => Ok(Some(image)),
            Self::Unnamed => Ok(None),
            _ => Err(self.refusal("a plot", "write .svg, .pdf, .png or .txt; `table` and `range` give its numbers")),
        }
    }

    /// The format in which it takes the picture of a position; `None` for text.
    pub fn for_diagram(self) -> Result<Option<ImageFormat>> {
        match self {
            Self::Image(image @ (ImageFormat::Svg | ImageFormat::Pdf)) => Ok(Some(image)),
            Self::Unnamed => Ok(None),
            _ => Err(self.refusal("the picture of a position", "write .svg, .pdf or .txt")),
        }
    }

    /// Fails unless it takes plain text.
    pub fn for_text(self) -> Result<()> {
        match self {
            Self::Unnamed | Self::Rows(Format::Markdown) => Ok(()),
            _ => Err(self.refusal("plain text", "write .txt")),
        }
    }
}
