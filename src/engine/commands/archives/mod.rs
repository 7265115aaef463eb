//! `export`, `import` and `--db FILE.gdb`. The store reads and writes an archive, and here it meets the games.

mod definitions;
pub mod export;
pub mod import;
pub mod inspector;
mod positions;
mod spot_check;
