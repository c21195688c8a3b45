//! The program. Its code is in `src/cli.rs`.

fn main() -> std::process::ExitCode {
    bloom_bench::cli::main()
}
