//! The program. Its code is in `src/cli.rs`.

fn main() -> std::process::ExitCode {
    task_31::cli::main()
}
