use bloom_filter::{BloomFilter, Params};
use modelled::{ChunkIndex, Journal};
use testkit::check;

struct Entries(Vec<Vec<u8>>);

impl Journal for Entries {
    fn append(&mut self, chunk: &[u8]) -> u64 {
        self.0.push(chunk.into());
        self.0.len() as u64
    }

    fn replay(&self, position: u64, visit: &mut dyn FnMut(&[u8])) -> u64 {
        self.0[position as usize..].iter().for_each(|chunk| visit(chunk));
        self.0.len() as u64
    }
}

fn new_node() -> ChunkIndex<Entries> {
    ChunkIndex::recover(BloomFilter::new(Params::new(16, 1, 0).unwrap()), 0, Entries(Vec::new()))
}

#[check]
fn a_chunk_stored_on_the_hour_is_recovered() {
    for (label, adds_first, saves_after) in [
        (["add(chunk)", "checkpoint"], false, false),
        (["add(chunk)", "add(another), checkpoint"], true, false),
        (["add(chunk), a checkpoint that is lost", "checkpoint"], false, true),
    ] {
        model::check(|| {
            let node = new_node();
            let mut uploaded = None;
            let checkpoint = || {
                if adds_first {
                    node.add(b"another");
                }
                node.checkpoint(|filter| uploaded = Some(filter))
            };
            let add = || {
                node.add(b"chunk");
                if saves_after {
                    node.checkpoint(drop);
                }
            };
            let ((), position) = model::race((label[0], add), (label[1], checkpoint));
            model::note(format!("power cut; recovery replays from position {position}"));
            let node = ChunkIndex::recover(uploaded.unwrap(), position, node.into_journal());
            assert!(
                node.may_hold(b"chunk"),
                "The chunk was stored, but recovery has forgotten it."
            );
        });
    }
}

#[check]
fn backups_go_on_during_an_upload() {
    model::check(|| {
        let node = new_node();
        node.checkpoint(|_| {
            model::note("the upload is slow, and a chunk arrives");
            model::thread::scope(|scope| {
                scope.spawn(|| node.add(b"chunk"));
            });
            assert!(
                node.may_hold(b"chunk"),
                "The chunk has been added, but the index denies it during the upload."
            );
        });
    });
}
