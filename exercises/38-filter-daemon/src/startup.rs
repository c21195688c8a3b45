//! Opens the filter in a folder, or makes a new one.

use std::{fmt, io};

use bloom_toolkit::Filter;

use crate::{Durable, Files, Folder, Journal, segment};

/// What a filter was sized for. The snapshot's file name records it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    /// The number of keys.
    pub capacity: u64,
    /// The false-positive rate with that many.
    pub rate: f64,
}

impl Settings {
    const DEFAULT: Self = Self { capacity: 10_000_000, rate: 0.001 };

    fn file_name(self) -> String {
        format!("{}-keys-at-{}.bloom", self.capacity, self.rate)
    }

    fn from_file_name(name: &str) -> Option<Self> {
        let (capacity, rate) = name.strip_suffix(".bloom")?.split_once("-keys-at-")?;
        Some(Self { capacity: capacity.parse().ok()?, rate: rate.parse().ok()? })
    }
}

/// Why the daemon does not start. The stored filter is as it was.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// Another daemon has the folder.
    #[error("another bloomserve is using this folder; stop it, or choose another")]
    InUse,
    /// The flags ask for another filter than this one, which is stored.
    #[error(
        "the stored filter has --capacity {} --rate {}, which cannot change; leave those flags out, or choose another folder",
        .0.capacity,
        .0.rate
    )]
    Disagreement(Settings),
    /// This file is corrupt, or does not belong.
    #[error("cannot use {0}: {1}; restore the folder from a backup")]
    Damaged(String, String),
    /// There can be no such filter.
    #[error(transparent)]
    Unbuildable(#[from] bloom_toolkit::Error),
    /// The folder cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl StartError {
    /// The file `name` is of no use, for this reason.
    pub fn damaged(name: &str, reason: impl fmt::Display) -> Self {
        Self::Damaged(name.to_owned(), reason.to_string())
    }
}

/// A filter that is ready to serve.
pub struct Opened<F> {
    /// It has every key that was ever acknowledged.
    pub durable: Durable<Files<F>>,
    /// What it was sized for.
    pub settings: Settings,
}

/// Recovers the filter in `folder`, which must agree with any `capacity` and `rate` that are given.
/// If there is none, makes one.
pub fn open<F: Folder>(
    folder: F,
    capacity: Option<u64>,
    rate: Option<f64>,
) -> Result<Opened<F>, StartError> {
    let stored = find_snapshot(&folder.names()?)?;
    let known = stored.as_ref().map_or(Settings::DEFAULT, |(_, settings)| *settings);
    let settings =
        Settings { capacity: capacity.unwrap_or(known.capacity), rate: rate.unwrap_or(known.rate) };
    let (filter, name) = match &stored {
        Some(_) if settings != known => return Err(StartError::Disagreement(known)),
        Some((name, _)) => (load(&folder, name)?, name.clone()),
        None => (Filter::with_rate(settings.capacity, settings.rate)?, settings.file_name()),
    };
    let files = Files::new(folder, name, filter.params().seed());
    match stored {
        Some(_) => files.replay(&filter)?,
        None => files.save(&filter.to_bytes(), &[])?,
    }
    Ok(Opened { durable: Durable::new(filter, files), settings })
}

fn load(folder: &impl Folder, name: &str) -> Result<Filter, StartError> {
    Filter::from_bytes(&folder.read(name)?).map_err(|error| match error {
        bloom_toolkit::Error::Snapshot(damage) => StartError::damaged(name, damage),
        other => other.into(),
    })
}

fn find_snapshot(names: &[String]) -> Result<Option<(String, Settings)>, StartError> {
    let snapshots: Vec<_> = names.iter().filter(|name| name.ends_with(".bloom")).collect();
    let log = names.iter().find(|name| segment::number(name).is_some());
    match (&snapshots[..], log) {
        ([], None) => Ok(None),
        ([], Some(log)) => Err(StartError::damaged(log, "its snapshot is missing")),
        ([name], _) => match Settings::from_file_name(name) {
            Some(settings) => Ok(Some((name.to_string(), settings))),
            None => Err(StartError::damaged(name, "its name is not CAPACITY-keys-at-RATE.bloom")),
        },
        ([one, other, ..], _) => {
            Err(StartError::damaged(one, format!("{other} is a snapshot too")))
        }
    }
}
