//! The `grundydb` program.

fn main() -> std::process::ExitCode {
    grundydb::run_program()
}
