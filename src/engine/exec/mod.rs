//! Running a plan: finding rows and moves, then projecting, sorting and writing them.

#[cfg(feature = "python")]
pub mod array;
pub mod empty_row;
pub mod execute;
pub mod loopy_moves;
pub mod loopy_rows;
pub mod moves;
pub mod output;
pub mod project;
pub mod scan;
mod sort;
pub mod stages;
mod summarize;
#[cfg(feature = "python")]
pub mod unpack;
pub mod zeros;
