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
    for (label, refreshes) in [("refresh", 1), ("refresh, twice", 2)] {
        model::check(|| {
            let gate = gate();
            let ((), is_green) = model::race(
                (label, || (0..refreshes).for_each(|_| gate.refresh(list(&["day", "season"])))),
                ("a turnstile", || gate.passes("season")),
            );
            assert!(is_green, "\"season\" is on the old list and the new, but got a red light.");
        });
    }
    model::check(|| {
        let gate = gate();
        let refresh = ("refresh, then a turnstile", || {
            gate.refresh(list(&["day"]));
            gate.passes("day")
        });
        assert!(
            model::race(refresh, refresh) == (true, true),
            "\"day\" is on both new lists, but got a red light after a refresh had returned."
        );
    });
}

#[check]
fn turnstiles_do_not_wait_for_the_box_office() {
    model::check(|| {
        let gate = gate();
        gate.refresh(list(&["season"]).inspect(|_| {
            model::note("the box office is slow, and a fan arrives");
            model::thread::scope(|scope| {
                scope.spawn(|| {
                    gate.passes("season");
                    assert!(!gate.passes("scrap"), "\"scrap\" is on neither list, but passes.");
                });
            });
        }));
    });
}

#[check]
fn two_refreshes_at_once_leave_one_whole_list() {
    // A ticket in each of two words, so that a mixture of the lists has both or neither.
    let params = Params::new(128, 1, 0).unwrap();
    let [early, late] = [0, 1].map(|word| {
        let is_in_word =
            |ticket: &String| params.probes(ticket.as_bytes()).all(|it| it.word == word);
        (0..).map(|seat| format!("seat {seat}")).find(is_in_word).unwrap()
    });
    model::check(|| {
        let gate = Gate::new(params);
        model::race(
            ("the timer's refresh", || gate.refresh(list(&[&early]))),
            ("the control room's refresh", || gate.refresh(list(&[&late]))),
        );
        let is_green = gate.passes(&early);
        assert!(
            is_green != gate.passes(&late),
            "One list has only {early:?}, and the other only {late:?}. Both refreshes have \
             returned, so one list should be in force, but {}.",
            if is_green { "both tickets pass" } else { "neither ticket passes" }
        );
    });
}
