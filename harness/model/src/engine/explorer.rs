//! Drives loom through every schedule, and gets out again when one fails.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, Once, PoisonError};
use std::{mem, panic, thread};

use loom::sync::atomic::AtomicBool;

use super::execution::{EXECUTION, Execution, if_running, with};
use super::replay::{Move, Replay};
use super::{Ending, Limit, MAX_THREADS, Stop, threads};

/// How many operations, switches and choices one execution may have.
const MAX_MOVES: usize = 4_000;

/// A longer run of repeats is told as "and again".
const MAX_REPEATS_TOLD: u32 = 12;

/// How many long loops a search follows to their end, before it takes them all for waits.
const MAX_LOOPS_FOLLOWED: u32 = 50;

std::thread_local!(static LOOPS_FOLLOWED: Cell<u32> = const { Cell::new(0) });

/// What a search may do to the code under test.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub stale_reads: bool,
    /// One weak compare-exchange may fail, or one wait end, for no reason.
    pub spurious_events: bool,
    pub max_preemptions: Option<usize>,
    pub max_schedules: u64,
}

/// Sizes that cost time in every execution. They start small, and a search that outgrows one
/// starts again.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub coins: usize,
    /// How many times a thread may repeat itself before it is suspected of spinning.
    pub patience: u32,
    /// Whether a thread that seems to be waiting runs on, in case it gives up.
    follows_loops: bool,
}

enum Outcome {
    Passed(u64),
    Stopped(Ending),
    Outgrown(Allowance),
}

/// One execution's share of the search.
pub(super) struct Search {
    pub rules: Rules,
    pub allowance: Allowance,
    /// The longest run of repeats that turned out to end by itself.
    pub patience_needed: u32,
    coins: Vec<Rc<AtomicBool>>,
    spurious_event_left: bool,
    outcome: Sender<Outcome>,
    /// Loom's first thread, which sets each execution up and sees it out.
    root: loom::thread::Thread,
}

/// Runs `body` under every schedule that `rules` allow, and counts them.
pub(crate) fn explore(rules: Rules, body: &(dyn Fn() + Sync)) -> Result<u64, Ending> {
    // Searches would meet in the statics of the code under test.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    record_panics();

    // SAFETY: the search thread sends an outcome only once it will never run `body` again, and
    // this function does not return before that.
    let body: &'static (dyn Fn() + Sync) = unsafe { mem::transmute(body) };
    let mut allowance = Allowance { coins: 6, patience: 1, follows_loops: true };
    loop {
        let (sender, outcome) = mpsc::channel();
        thread::spawn(move || search(rules, allowance, body, sender));
        match outcome.recv().expect("the model itself has failed") {
            Outcome::Passed(schedules) => return Ok(schedules),
            Outcome::Stopped(ending) => return Err(ending),
            Outcome::Outgrown(larger) => allowance = larger,
        }
    }
}

fn search(
    rules: Rules,
    allowance: Allowance,
    body: &'static (dyn Fn() + Sync),
    outcome: Sender<Outcome>,
) {
    std::thread_local!(static SCHEDULES: RefCell<u64> = const { RefCell::new(0) });
    let sender = outcome.clone();
    loom_builder(rules).check(move || {
        let mut replay =
            EXECUTION.take().map_or_else(Replay::default, |last| last.replay.for_next_execution());
        if rules.max_preemptions.is_some() {
            // A bounded search exhausts nothing, so no thread may sleep on its account.
            replay.sleep_sets.switch_off();
        }
        let coins: Vec<_> = (0..allowance.coins).map(|_| Rc::new(AtomicBool::new(false))).collect();
        let search = Search {
            rules,
            allowance,
            patience_needed: 0,
            coins: coins.clone(),
            spurious_event_left: rules.spurious_events,
            outcome: sender.clone(),
            root: loom::thread::current(),
        };
        EXECUTION.set(Some(Execution::new(search, replay)));

        // Loom's own limits end a search as if it had passed, so count here.
        if SCHEDULES.replace(SCHEDULES.with_borrow(|count| count + 1)) == rules.max_schedules {
            stop(Stop::GaveUp(Limit::Schedules(rules.max_schedules)));
        }
        threads::spawn(threads::Job { label: String::new(), work: Box::new(body) });
        for coin in coins {
            coin.store(true, Relaxed);
        }
        loom::explore();
        loom::thread::park();
        with(|run| run.trail.widen_search());
    });
    drop(EXECUTION.take());
    let _ = outcome.send(match LOOPS_FOLLOWED.get() {
        0 => Outcome::Passed(SCHEDULES.take()),
        _ => Outcome::Outgrown(Allowance { follows_loops: false, ..allowance }),
    });
}

/// Sets every field that `LOOM_*` variables would, so that the environment cannot change a verdict.
fn loom_builder(rules: Rules) -> loom::model::Builder {
    let mut builder = loom::model::Builder::new();
    builder.max_threads = MAX_THREADS + 1;
    // A move passes at most two sets of gates, so `MAX_MOVES` is always reached first.
    builder.max_branches = MAX_MOVES * (2 * MAX_THREADS + 6);
    builder.preemption_bound = rules.max_preemptions;
    builder.max_duration = None;
    builder.max_permutations = None;
    builder.checkpoint_file = None;
    builder.checkpoint_interval = usize::MAX;
    builder.expect_explicit_explore = true;
    builder.location = false;
    builder.log = false;
    builder
}

/// Asks a question with two answers; the search tries both.
///
/// Loom has no call for that, but it does try both values of an atomic that another thread has
/// set without synchronising. Once seen as `true` it stays so, and the next coin takes its place.
pub(crate) fn flip() -> bool {
    let (me, coin) = with(|run| (run.current, run.search.coins.last().cloned()));
    let Some(coin) = coin else {
        let allowance = with(|run| run.search.allowance);
        abandon(|_| Outcome::Outgrown(Allowance { coins: allowance.coins * 4, ..allowance }));
    };
    let heads = coin.load(Relaxed);
    with(|run| {
        assert!(run.current == me, "the model has switched threads inside an operation");
        if heads {
            run.search.coins.pop();
        }
    });
    record(Move::Flip(heads));
    heads
}

/// Whether something happens here for no reason. Once in an execution exposes a missing retry,
/// and lets a retry loop end.
pub(crate) fn spurious_event() -> bool {
    let happens = with(|run| run.search.spurious_event_left && run.chase.is_none()) && flip();
    with(|run| run.search.spurious_event_left &= !happens);
    happens
}

/// Whether a thread that is due to rest should run on instead. The first loop that proves endless
/// ends that: the search starts again, and lets every such thread rest.
pub(super) fn follows_long_loop() -> bool {
    let (allowance, is_endless) = with(|run| (run.search.allowance, run.me().spin.on_last_chance));
    if allowance.follows_loops {
        if is_endless || LOOPS_FOLLOWED.replace(LOOPS_FOLLOWED.get() + 1) == MAX_LOOPS_FOLLOWED {
            abandon(|_| Outcome::Outgrown(Allowance { follows_loops: false, ..allowance }));
        }
        with(|run| run.me().spin.grant_last_chance());
    }
    allowance.follows_loops
}

/// Records a move, and gives up on an execution that is too long or cannot be replayed.
pub(super) fn record(made: Move) {
    let (strayed, moves) = with(|run| {
        run.replay.record(made);
        (run.replay.strayed, run.replay.moves())
    });
    if strayed {
        stop(Stop::GaveUp(Limit::Unrepeatable));
    } else if moves > MAX_MOVES {
        stop(Stop::GaveUp(Limit::Steps(MAX_MOVES)));
    }
}

/// Called when the last thread has finished.
pub(super) fn finish_execution() {
    let (allowance, patience) = with(|run| (run.search.allowance, run.search.patience_needed));
    if patience > allowance.patience {
        abandon(|_| Outcome::Outgrown(Allowance { patience, ..allowance }));
    }
    with(|run| {
        run.statics.restore();
        run.search.root.unpark();
    });
}

/// Ends the search with the current execution as its counterexample.
pub(super) fn stop(stop: Stop) -> ! {
    abandon(|run| {
        // Skimmed steps are missing from the story, so a short loop is first run again in full.
        let repeats = run
            .threads
            .iter()
            .map(|thread| thread.spin.repeats())
            .chain([run.search.patience_needed]);
        let allowance = run.search.allowance;
        if let Some(patience) =
            repeats.filter(|it| (allowance.patience + 1..=MAX_REPEATS_TOLD).contains(it)).max()
        {
            return Outcome::Outgrown(Allowance { patience, ..allowance });
        }
        let labels = run.threads.iter().map(|thread| thread.label.clone()).collect();
        let unfinished = (1..run.threads.len()).filter(|&id| !run.have_finished(&[id])).collect();
        Outcome::Stopped(Ending { stop, labels, steps: mem::take(&mut run.steps), unfinished })
    })
}

/// Loom's only way out is a panic, which would unwind half-finished threads in the wrong order
/// and abort if one holds a lock. So the search's real thread just sleeps for ever.
fn abandon(outcome: impl FnOnce(&mut Execution) -> Outcome) -> ! {
    with(|run| {
        run.statics.restore();
        let outcome = outcome(run);
        let _ = run.search.outcome.send(outcome);
    });
    loop {
        thread::park();
    }
}

/// Keeps a panic inside a model for the story instead of printing it.
fn record_panics() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if_running(|run| run.last_panic = Some((check::describe_panic(info), run.steps.len())))
                .unwrap_or_else(|| previous(info));
        }));
    });
}
