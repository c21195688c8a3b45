//! The program, `bloomsize`.

use std::process::ExitCode;

use clap::Parser;

use crate::Size;

/// Works out how large a Bloom filter must be
#[derive(Parser)]
#[command(name = "bloomsize", allow_negative_numbers = true)]
struct Arguments {
    /// How many keys it will hold
    #[arg(short = 'n', long)]
    keys: u64,
    /// The false-positive rate when full, such as 0.01 for 1%
    #[arg(short = 'p', long)]
    rate: f64,
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Arguments { keys, rate } = Arguments::parse();
    match Size::for_rate(keys, rate) {
        Ok(Size { bits, hashes }) => {
            let (bytes, per_key) = (bits / 8, bits as f64 / keys as f64);
            println!("m={bits} k={hashes} bytes={bytes} bits/item={per_key:.2}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("bloomsize: {error}");
            ExitCode::from(2)
        }
    }
}
