//! The few things that are asked of a file system, so that a check can cut the power.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use crate::StartError;

/// A large file is synced in pieces of this size. All at once, it would keep the disk from the
/// log's own syncs for seconds.
const PIECE: usize = 4 << 20;

/// A folder of files. Every change shows at once, and survives `kill -9`. After a power cut, any of
/// those that were not synced may be undone, in any combination. A write that fails may be half done.
pub trait Folder: Sync {
    /// The files' names, in any order.
    fn names(&self) -> io::Result<Vec<String>>;
    /// A file's contents.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;
    /// Makes a file, or overwrites one in place.
    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Adds to the end of a file that exists.
    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Gives a file another name, in one step, replacing any file of that name.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// Deletes a file.
    fn remove(&self, name: &str) -> io::Result<()>;
    /// Makes a file's contents safe, but not its name.
    fn sync_file(&self, name: &str) -> io::Result<()>;
    /// Makes the names safe, but not the files' contents.
    fn sync_names(&self) -> io::Result<()>;
}

/// A real folder, which no other daemon is using.
#[derive(Debug)]
pub struct Directory {
    path: PathBuf,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Directory {
    /// Takes the folder at `path`. If there is none, it is made, for its owner's eyes only.
    pub fn lock(path: &Path) -> Result<Self, StartError> {
        let path = path::absolute(path)?;
        let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&path)?;
        path.ancestors().skip(1).take(missing).try_for_each(sync_folder)?;

        let lock =
            File::options().create(true).write(true).truncate(false).open(path.join("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(StartError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    fn open(&self, name: &str) -> io::Result<File> {
        File::options().append(true).open(self.path.join(name))
    }
}

impl Folder for Directory {
    fn names(&self) -> io::Result<Vec<String>> {
        fs::read_dir(&self.path)?.map(|it| Ok(it?.file_name().to_string_lossy().into())).collect()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.path.join(name))
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut options = File::options();
        // The log holds the keys themselves.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file =
            options.create(true).write(true).truncate(true).open(self.path.join(name))?;
        for piece in bytes.chunks(PIECE) {
            file.write_all(piece)?;
            if piece.len() == PIECE {
                file.sync_data()?;
            }
        }
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.open(name)?.write_all(bytes)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path.join(from), self.path.join(to))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path.join(name))
    }

    fn sync_file(&self, name: &str) -> io::Result<()> {
        self.open(name)?.sync_data()
    }

    fn sync_names(&self) -> io::Result<()> {
        sync_folder(&self.path)
    }
}

/// Windows cannot open a folder to sync it.
fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}
