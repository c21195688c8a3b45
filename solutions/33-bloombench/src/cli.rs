//! The program, `bloombench`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

use clap::{Parser, value_parser};
use program::Failure;
use serde::Serialize;

use crate::{Figures, Variant, Workload, clock_cost};

/// Compares ways of sharing a Bloom filter between threads
#[derive(Parser, Serialize)]
#[command(name = "bloombench")]
struct Arguments {
    /// The filters to measure
    #[arg(long, value_delimiter = ',', default_value = "mutex,rw-lock,atomic,sharded")]
    variants: Vec<Variant>,
    /// The numbers of threads to try
    #[arg(long, value_delimiter = ',', default_value = "1,2,4,8,16", value_parser = value_parser!(u16).range(1..=1_024))]
    threads: Vec<u16>,
    /// How many keys the filter is sized for, at 1%
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    keys: u64,
    /// The operations in each run, of all threads together
    #[arg(long, default_value_t = 4_000_000, value_parser = value_parser!(u32).range(1_024..=200_000_000))]
    operations: u32,
    /// The percentage of them that are inserts
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u8).range(0..=100))]
    writes: u8,
    /// Print JSON instead of tables
    #[arg(long)]
    #[serde(skip)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    cores: usize,
    clock_ns: u128,
    is_optimised: bool,
    settings: &'a Arguments,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    variant: Variant,
    threads: u16,
    #[serde(flatten)]
    figures: Figures,
}

/// Runs the program.
pub fn main() -> ExitCode {
    program::main(run)
}

fn run(settings: Arguments, output: &mut dyn Write) -> Result<(), Failure> {
    let mut report = Report {
        cores: thread::available_parallelism()?.get(),
        clock_ns: clock_cost().as_nanos(),
        is_optimised: !cfg!(debug_assertions),
        settings: &settings,
        rows: Vec::new(),
    };
    if !report.is_optimised {
        eprintln!("bloombench: this build is not optimised, so its figures mean little");
    }
    let count = NonZeroUsize::try_from(settings.operations as usize)?;
    let workload = Workload::new(settings.keys, count, settings.writes);

    // The tables are printed as they are measured.
    let tables: &mut dyn Write = if settings.json { &mut io::sink() } else { output };
    let Report { cores, clock_ns, .. } = report;
    writeln!(tables, "{cores} cores; {count} operations, {}% inserts", settings.writes)?;
    writeln!(tables, "Latencies include a reading of the clock, which takes {clock_ns} ns.")?;
    for &variant in &settings.variants {
        writeln!(
            tables,
            "\n{variant:?}\nthreads   Mops/s   mean ns   p99 ns   allocs/op   waiting"
        )?;
        for &threads in &settings.threads {
            let figures = workload.measure(variant, usize::from(threads).try_into()?)?;
            writeln!(tables, "{threads:7} {}", columns(figures))?;
            report.rows.push(Row { variant, threads, figures });
        }
    }
    if settings.json {
        writeln!(output, "{}", serde_json::to_string_pretty(&report)?)?;
    }
    Ok(())
}

fn columns(figures: Figures) -> String {
    let Figures { mean_ns, p99_ns, allocations_per_operation: allocations, .. } = figures;
    let (millions, waiting) = (figures.operations_per_second / 1e6, 100.0 * figures.waiting_share);
    format!("{millions:8.1} {mean_ns:9.0} {p99_ns:8} {allocations:11.3} {waiting:8.1}%")
}
