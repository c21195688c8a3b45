use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use bloom_filter::Params;
use subject::{Archive, TileServer};
use testkit::{assert_all_present, check, keys, strangers, text};

/// Has the tiles `land/0` to `land/999`.
#[derive(Default)]
struct Disk {
    reads: AtomicUsize,
    was_listed: AtomicBool,
    /// If there is one, the first listing stops here twice, half way through.
    pause: Option<Barrier>,
}

impl Archive for Disk {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.reads.fetch_add(1, Relaxed);
        name.starts_with("land/").then(|| name.into())
    }

    fn list(&self, visit: &mut dyn FnMut(&str)) {
        let (is_first, names) = (!self.was_listed.swap(true, Relaxed), keys("land/", 1_000));
        names[..500].iter().for_each(|name| visit(text(name)));
        if is_first && let Some(pause) = &self.pause {
            pause.wait();
            pause.wait();
        }
        names[500..].iter().for_each(|name| visit(text(name)));
    }
}

fn start(disk: &Disk) -> TileServer<'_, Disk> {
    let server = TileServer::new(disk, Params::new(9_586, 7, 25).unwrap());
    assert!(
        !disk.was_listed.load(Relaxed),
        "Start-up waited for the index, so the supervisor killed it."
    );
    server
}

fn assert_warms_up(server: &TileServer<Disk>, disk: &Disk) {
    server.warm_up();
    assert_all_present(&keys("land/", 1_000), |name| server.tile(text(name)).is_some());
    disk.reads.store(0, Relaxed);
    strangers(5_000).iter().for_each(|sea| _ = server.tile(text(sea)));
    let reads = disk.reads.load(Relaxed);
    assert!(reads <= 90, "{reads} of 5,000 requests for sea reached the disk; about 50 should.");
}

#[check]
fn a_warm_server_finds_land_and_spares_the_disk() {
    let disk = Disk::default();
    assert_warms_up(&start(&disk), &disk);
}

#[check]
fn a_server_that_has_just_started_draws_the_right_map() {
    let disk = Disk::default();
    let server = start(&disk);
    assert!(server.tile("land/7").is_some(), "There is a tile land/7, but the client drew sea.");
    assert!(server.tile("sea/7").is_none(), "A tile was made up.");
    assert!(!disk.was_listed.load(Relaxed), "A request waited for the whole archive to be listed.");
    assert_warms_up(&server, &disk);
}

#[check]
fn requests_neither_wait_for_the_index_nor_trust_half_of_it() {
    let disk = Disk { pause: Some(Barrier::new(2)), ..Disk::default() };
    let (server, pause) = (start(&disk), disk.pause.as_ref().unwrap());
    let tile = thread::scope(|scope| {
        scope.spawn(|| server.warm_up());
        pause.wait();
        eprintln!(
            "A request arrives while the archive is being listed. It must not wait for the end."
        );
        // On a thread of its own, so that the listing is let go even if the request panics.
        let tile = scope.spawn(|| server.tile("land/999")).join();
        pause.wait();
        tile
    });
    let tile = tile.expect("a request should not panic while the index is being built");
    assert!(tile.is_some(), "The listing had not yet reached land/999, and the client drew sea.");
}
