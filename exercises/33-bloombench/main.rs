//! The program. Its code is in `src/cli.rs`.

fn main() -> std::process::ExitCode {
    task_33::cli::main()
}
