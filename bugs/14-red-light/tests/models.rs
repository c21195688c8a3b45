use bloom_filter::Params;
use modelled::Gate;
use testkit::check;

fn list(tickets: &[&str]) -> impl Iterator<Item = String> {
    tickets.iter().map(|&ticket| ticket.to_owned())
}

fn gate() -> Gate {
    let gate = Gate::new(Params::new(16, 1, 0).unwrap());
    gate.refresh(list(&["season"]));
    gate
}

#[check]
fn a_season_ticket_passes_on_the_quarter_hour() {
    model::check(|| {
        let gate = gate();
        let ((), is_green) = model::race(
            ("refresh", || gate.refresh(list(&["day", "season"]))),
            ("a turnstile", || gate.passes("season")),
        );
        assert!(is_green, "\"season\" is on the old list and the new, but got a red light.");
    });
}

#[check]
fn turnstiles_do_not_wait_for_the_box_office() {
    model::check(|| {
        let gate = gate();
        gate.refresh(list(&["season"]).inspect(|_| {
            model::note("the box office is slow, and a fan arrives");
            model::thread::scope(|scope| {
                scope.spawn(|| gate.passes("season"));
            });
        }));
    });
}
