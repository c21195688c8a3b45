//! When the journal begins a new segment, on a folder that keeps only its files' lengths.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use subject::{Files, Folder, Journal, segment};
use testkit::check;

#[derive(Default)]
struct Lengths(Mutex<BTreeMap<String, usize>>);

impl Folder for &Lengths {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.0.lock().unwrap().keys().cloned().collect())
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        panic!("An append should not have to read a file.")
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(name.into(), bytes.len());
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        *self.0.lock().unwrap().get_mut(name).ok_or(io::ErrorKind::NotFound)? += bytes.len();
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut files = self.0.lock().unwrap();
        let length = files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        files.insert(to.into(), length);
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.lock().unwrap().remove(name).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn sync_file(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn sync_names(&self) -> io::Result<()> {
        Ok(())
    }
}

#[check]
fn a_segment_is_used_until_it_is_full() {
    let (folder, key) = (Lengths::default(), vec![0; 8 << 20]);
    let journal = Files::new(&folder, "snapshot".into(), 0);
    (0..11).for_each(|_| journal.append(&[&key]).unwrap());
    let files = folder.0.lock().unwrap();
    let segments = files.iter().filter(|(name, _)| segment::number(name).is_some());
    let mebibytes: Vec<_> = segments.map(|(_, length)| length >> 20).collect();
    assert!(
        matches!(mebibytes[..], [56..=72, _]),
        "Eleven appends of 8 MiB should fill one segment to about 64 MiB and begin a second.\n\
         The segments have {mebibytes:?} MiB."
    );
}
