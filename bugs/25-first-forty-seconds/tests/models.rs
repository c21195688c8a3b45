use bloom_filter::Params;
use modelled::{Archive, TileServer};
use testkit::check;

const ISLAND: &str = "12/2048/1361";

/// Has that one tile.
struct Ocean;

impl Archive for Ocean {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        (name == ISLAND).then(|| name.into())
    }

    fn list(&self, visit: &mut dyn FnMut(&str)) {
        visit(ISLAND);
    }
}

#[check]
fn land_is_drawn_at_the_moment_that_the_index_is_ready() {
    model::check(|| {
        let server = TileServer::new(&Ocean, Params::new(16, 1, 0).unwrap());
        let ((), tile) =
            model::race(("warm_up", || server.warm_up()), ("a request", || server.tile(ISLAND)));
        assert!(tile.is_some(), "There is a tile {ISLAND}, but the client drew sea.");
    });
}
