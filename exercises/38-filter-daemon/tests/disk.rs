//! A folder that remembers what has been synced, and every state that it has been in.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use subject::Folder;

#[derive(Clone, Default)]
struct Contents {
    written: Vec<u8>,
    synced: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct State {
    files: Vec<Contents>,
    names: BTreeMap<String, usize>,
    synced_names: BTreeMap<String, usize>,
}

#[derive(Default)]
pub struct Inner {
    state: State,
    /// Each call that changed something, and the state after it.
    pub history: Vec<(String, State)>,
    /// Whether writes stop half way, with an error.
    pub is_full: bool,
    /// The place in `history` of a call that fails, with no effect.
    pub failing_call: Option<usize>,
    /// A file that cannot be read.
    pub unreadable: Option<String>,
    /// Happens in the middle of the next write of a snapshot, which is the only large file.
    pub during_save: Option<Box<dyn FnOnce() + Send>>,
}

#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Inner>>);

impl State {
    /// What the next process finds after `kill -9`.
    pub fn after_kill(&self) -> Disk {
        Disk(Arc::new(Mutex::new(Inner { state: self.clone(), ..Inner::default() })))
    }

    /// Three of the things that it might find after a power cut.
    pub fn after_power_cut(&self) -> [(&'static str, Disk); 3] {
        let mut only_removals = self.synced_names.clone();
        only_removals.retain(|name, _| self.names.contains_key(name));
        let survivor = |names: &BTreeMap<String, usize>, contents: fn(&Contents) -> Vec<u8>| {
            let files = self.files.iter().map(contents);
            let files = files.map(|it| Contents { written: it.clone(), synced: it }).collect();
            Self { files, names: names.clone(), synced_names: names.clone() }.after_kill()
        };
        let synced = |file: &Contents| file.synced.clone();
        let torn = |file: &Contents| {
            let safe = if file.written.starts_with(&file.synced) { file.synced.len() } else { 0 };
            file.written[..safe.midpoint(file.written.len())].to_vec()
        };
        [
            ("kept only what was synced", survivor(&self.synced_names, synced)),
            ("kept the names, but half of the unsynced bytes", survivor(&self.names, torn)),
            ("kept the deletions, but no unsynced new name", survivor(&only_removals, synced)),
        ]
    }

    fn file(&mut self, name: &str) -> io::Result<&mut Contents> {
        Ok(&mut self.files[*self.names.get(name).ok_or(io::ErrorKind::NotFound)?])
    }
}

impl Disk {
    pub fn inner(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().unwrap()
    }

    pub fn state(&self) -> State {
        self.inner().state.clone()
    }

    fn change(
        &self,
        call: String,
        change: impl FnOnce(&mut State) -> io::Result<()>,
    ) -> io::Result<()> {
        let Inner { state, history, failing_call, .. } = &mut *self.inner();
        if *failing_call == Some(history.len()) {
            history.push((call, state.clone()));
            return Err(io::Error::other("the disk has a fault"));
        }
        let outcome = change(state);
        history.push((call, state.clone()));
        outcome
    }
}

impl Folder for Disk {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.inner().state.names.keys().rev().cloned().collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let mut inner = self.inner();
        if inner.unreadable.as_deref() == Some(name) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(inner.state.file(name)?.written.clone())
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.change(format!("create({name:?})"), |state| {
            state.names.entry(name.into()).or_insert(state.files.len());
            state.files.push(Contents::default());
            state.file(name).map(|file| file.written.clear())
        })?;
        self.append(name, bytes)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.read(name)?.len() + bytes.len() > 1_000 {
            let meanwhile = self.inner().during_save.take();
            meanwhile.into_iter().for_each(|action| action());
        }
        let is_full = self.inner().is_full;
        self.change(format!("a write to {name:?}"), |state| {
            state.file(name)?.written.extend(&bytes[..bytes.len() >> u8::from(is_full)]);
            if is_full { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
        })
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.change(format!("rename({from:?}, {to:?})"), |state| {
            let file = state.names.remove(from).ok_or(io::ErrorKind::NotFound)?;
            state.names.insert(to.into(), file);
            Ok(())
        })
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.change(format!("remove({name:?})"), |state| {
            state.names.remove(name).map(drop).ok_or(io::ErrorKind::NotFound.into())
        })
    }

    fn sync_file(&self, name: &str) -> io::Result<()> {
        self.change(format!("sync_file({name:?})"), |state| {
            state.file(name).map(|file| file.synced = file.written.clone())
        })
    }

    fn sync_names(&self) -> io::Result<()> {
        self.change("sync_names()".into(), |state| {
            state.synced_names = state.names.clone();
            Ok(())
        })
    }
}
