//! Starting from a file and stopping into one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};

use bloom_filter::Params;
use tempfile::NamedTempFile;

use crate::{Service, ServiceError, Store};

impl<S: Store> Service<S> {
    /// Starts from the file that [`shutdown_to`](Self::shutdown_to) left, or if there is none, as
    /// [`new`](Self::new) does. Nothing may have written to the store in between.
    ///
    /// The file is removed: the first insert makes it stale, and after a crash it would be trusted.
    pub fn resume(store: S, params: Params, path: &Path) -> Result<Self, ServiceError> {
        let failed = |error| ServiceError::File(path.into(), error);
        let filter = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Self::new(store, params);
            }
            snapshot => bloom_snapshot::decode(&snapshot.map_err(failed)?)?,
        };
        fs::remove_file(path).and_then(|()| sync_folder_of(path)).map_err(failed)?;
        Ok(Self::with_filter(store, filter))
    }

    /// [`shutdown`](Self::shutdown), into a file that appears whole or not at all. If that fails,
    /// it may be called again.
    pub fn shutdown_to(&self, path: &Path) -> Result<(), ServiceError> {
        let write = |snapshot: Vec<u8>| {
            let mut file = NamedTempFile::new_in(folder_of(path)?)?;
            file.write_all(&snapshot)?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            sync_folder_of(path)
        };
        write(self.shutdown()).map_err(|error| ServiceError::File(path.into(), error))
    }
}

fn folder_of(path: &Path) -> io::Result<path::PathBuf> {
    let mut folder = path::absolute(path)?;
    folder.pop();
    Ok(folder)
}

/// Makes a change to the file's name survive a power cut. Windows cannot open a folder to do so.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path)?)?.sync_all() } else { Ok(()) }
}
