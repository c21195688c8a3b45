//! Tells a failing execution as a story: what went wrong, the schedule, the lines and the moral.

mod names;
mod source;
mod table;

use crate::Fault;
use crate::engine::{Ending, Limit, Stop};
use source::Sources;

pub(crate) fn tell(ending: &Ending, fault: Fault) -> String {
    let headline = headline(ending);
    let schedule_explains = !matches!(ending.stop, Stop::GaveUp(Limit::Schedules(_)));
    if ending.steps.is_empty() || !schedule_explains {
        return headline;
    }
    let sources = Sources::read(&ending.steps);
    let schedule = table::render(ending, &sources, fault == Fault::Ordering);
    let parts = [&headline, &schedule, &sources.listing(), moral(fault)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// "thread A" for the first thread that a check starts.
fn thread_name(thread: usize) -> String {
    match thread {
        0 => "the check".to_owned(),
        _ => format!("thread {}", char::from(b'A' + thread as u8 - 1)),
    }
}

fn headline(ending: &Ending) -> String {
    match ending.stop {
        Stop::Panic(ref message) => message.clone(),
        Stop::Deadlock => "Every thread is waiting, so none will ever go on.".to_owned(),
        Stop::EndlessSpin(thread) => {
            format!(
                "A loop in {} waits for a change that no thread will make.",
                thread_name(thread)
            )
        }
        Stop::Blocked { suspended, waiting } => format!(
            "While {} is suspended, {} cannot finish.",
            thread_name(suspended),
            thread_name(waiting)
        ),
        Stop::GaveUp(ref limit) => format!("Inconclusive, which is not a pass. {}", excuse(limit)),
    }
}

fn excuse(limit: &Limit) -> String {
    match limit {
        Limit::Schedules(most) => format!(
            "There are more than {most} schedules to try.\n\
             Every operation on shared state multiplies them: look for ones that the job does not need."
        ),
        Limit::Steps(most) => format!(
            "One schedule ran for more than {most} steps.\n\
             Look for a loop that writes on every turn and may never end."
        ),
        Limit::Threads(most) => format!("A model can start at most {most} threads in all."),
        Limit::Unrepeatable => "The code took other steps when the same schedule was replayed.\n\
             It must not be steered by a random seed (RandomState too), the clock or an address."
            .to_owned(),
    }
}

fn moral(fault: Fault) -> &'static str {
    match fault {
        Fault::Sequential => {
            "No race is needed: this fails with the threads running one after another."
        }
        Fault::Interleaving => {
            "The fault is an interleaving: this schedule fails under any memory ordering."
        }
        Fault::Spurious => {
            "The fault is a missing retry: a weak compare-exchange may fail, and a wait may end,\n\
             for no reason at all."
        }
        Fault::Ordering => {
            "The fault is a memory ordering: every schedule passes if loads see the newest value,\n\
             but nothing here obliges the stale load to."
        }
        Fault::Deadlock => "The fault is a deadlock.",
        Fault::EndlessSpin => "The fault is an endless spin.",
        Fault::Blocked => {
            "The fault is blocking: the operating system can suspend a thread at any step, for any\n\
             length of time, and this operation must not have to wait for it."
        }
        Fault::Inconclusive => "",
    }
}
