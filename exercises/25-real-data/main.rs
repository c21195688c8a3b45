//! The program. Its code is in `src/cli.rs`.

fn main() -> std::process::ExitCode {
    task_25::cli::main()
}
