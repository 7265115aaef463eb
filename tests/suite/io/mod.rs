//! Files that are read, and tables and figures that are written.

mod annotate;
mod figures;
mod into;
mod kept_files;
mod play;
mod published;
mod shapes;
mod tables;
mod terminal;
mod writers;
