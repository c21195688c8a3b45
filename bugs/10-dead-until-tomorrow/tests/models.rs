use bloom_filter::Params;
use model::sync::Barrier;
use model::sync::atomic::{AtomicBool, Ordering::SeqCst};
use modelled::{Shortener, Table, Taken};
use testkit::check;

/// A table with room for the one slug "lunch".
#[derive(Default)]
struct OneLink {
    is_visible: AtomicBool,
    /// If there is one, a scan stops here twice: once it has begun, and until it may end.
    pause: Option<Barrier>,
}

impl OneLink {
    fn shortener(&self) -> Shortener<'_, Self> {
        Shortener::new(self, Params::new(16, 1, 0).unwrap())
    }

    fn meet(&self) {
        if let Some(pause) = &self.pause {
            pause.wait();
        }
    }
}

impl Table for OneLink {
    type Draft = ();

    fn prepare(&self, _: &str, _: &str) -> Result<(), Taken> {
        Ok(())
    }

    fn commit(&self, (): ()) {
        self.is_visible.store(true, SeqCst);
    }

    fn target_of(&self, _: &str) -> Option<String> {
        self.is_visible.load(SeqCst).then(|| "/menu".into())
    }

    fn scan(&self, visit: &mut dyn FnMut(&str)) {
        if self.is_visible.load(SeqCst) {
            visit("lunch");
        }
        self.meet();
        self.meet();
    }
}

#[check]
fn a_link_made_at_three_still_works_at_four() {
    model::check(|| {
        let table = OneLink::default();
        let shortener = table.shortener();
        let visit = || {
            let is_denied =
                table.target_of("lunch").is_some() && shortener.resolve("lunch").is_none();
            assert!(!is_denied, "\"lunch\" is in the table but answers 404.");
        };
        let create = || {
            shortener.create("lunch", "/menu").unwrap();
            visit();
        };
        let tidy = || {
            shortener.forget_expired();
            visit();
        };
        model::race(("create(lunch), a visitor", create), ("the night job, a visitor", tidy));
        visit();
    });
    model::check(|| {
        let table = OneLink::default();
        let shortener = table.shortener();
        let tidy_and_create = || {
            shortener.forget_expired();
            shortener.create("lunch", "/menu").unwrap();
        };
        model::race(
            ("a second night job, create(lunch)", tidy_and_create),
            ("the night job", || shortener.forget_expired()),
        );
        assert!(shortener.resolve("lunch").is_some(), "\"lunch\" is in the table but answers 404.");
    });
    model::check(|| {
        let table = OneLink::default();
        let shortener = table.shortener();
        model::race(
            ("create(lunch)", || shortener.create("lunch", "/menu").unwrap()),
            ("the night job, twice", || (0..2).for_each(|_| shortener.forget_expired())),
        );
        assert!(shortener.resolve("lunch").is_some(), "\"lunch\" is in the table but answers 404.");
    });
}

#[check]
fn requests_go_on_during_the_night_job() {
    model::check(|| {
        let table = OneLink { pause: Some(Barrier::new(2)), ..OneLink::default() };
        let shortener = table.shortener();
        let customer = || {
            table.meet();
            shortener.create("lunch", "/menu").unwrap();
            assert!(shortener.resolve("lunch").is_some(), "A new link answers 404.");
            table.meet();
        };
        model::race(("the night job", || shortener.forget_expired()), ("a customer", customer));
    });
}

#[check]
fn a_visible_row_always_resolves() {
    model::check(|| {
        let table = OneLink::default();
        let shortener = table.shortener();
        let visit = || table.target_of("lunch").is_some() && shortener.resolve("lunch").is_none();
        let (_, is_denied) = model::race(
            ("create(lunch)", || shortener.create("lunch", "/menu")),
            ("a visitor", visit),
        );
        assert!(!is_denied, "\"lunch\" is in the table but answers 404.");
    });
    model::check(|| {
        let table = OneLink::default();
        let shortener = table.shortener();
        shortener.create("lunch", "/menu").unwrap();
        let ((), target) = model::race(
            ("the night job", || shortener.forget_expired()),
            ("a visitor", || shortener.resolve("lunch")),
        );
        assert!(target.is_some(), "\"lunch\" is an old link, but answers 404.");
    });
}
