//! The program. Its code is in `src/cli.rs`.

fn main() -> std::process::ExitCode {
    task_01::cli::main()
}
