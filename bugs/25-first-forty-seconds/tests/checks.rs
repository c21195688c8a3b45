use std::cell::Cell;

use bloom_filter::Params;
use subject::{Archive, TileServer};
use testkit::{Rate, assert_all_present, check, keys, text};

/// Has the tiles `land/0` to `land/999`.
#[derive(Default)]
struct Disk {
    was_read: Cell<bool>,
    was_listed: Cell<bool>,
}

impl Archive for Disk {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.was_read.set(true);
        name.starts_with("land/").then(|| name.into())
    }

    fn list(&self, visit: &mut dyn FnMut(&str)) {
        self.was_listed.set(true);
        keys("land/", 1_000).iter().for_each(|name| visit(text(name)));
    }
}

fn start(disk: &Disk) -> TileServer<'_, Disk> {
    let server = TileServer::new(disk, Params::new(9_586, 7, 25).unwrap());
    assert!(!disk.was_listed.get(), "Start-up waited for the index, so the supervisor killed it.");
    server
}

fn assert_warms_up(server: &TileServer<Disk>, disk: &Disk) {
    server.warm_up();
    assert_all_present(&keys("land/", 1_000), |name| server.tile(text(name)).is_some());
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(5_000, |sea| {
        disk.was_read.set(false);
        server.tile(text(sea));
        disk.was_read.get()
    });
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
    assert!(!disk.was_listed.get(), "A request waited for the whole archive to be listed.");
    assert_warms_up(&server, &disk);
}
