//! The program. Its code is in `src/cli.rs`.

fn main() -> std::process::ExitCode {
    bloomserve::cli::main()
}
