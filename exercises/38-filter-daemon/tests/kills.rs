//! `kill -9` under load.

use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

use web_testkit::Daemon;

/// Kills `program` at a random point among racing adds and snapshots, `kills` times over, and
/// asserts after each restart that no acknowledged key is missing. Returns how many there were.
pub fn kill_repeatedly(program: &str, kills: u64) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--capacity=100000", "--rate=1e-6", folder.path().to_str().unwrap()];
    let (mut random, acknowledged) = (fastrand::Rng::with_seed(38), Mutex::new(String::new()));
    for life in 0..=kills {
        let daemon = Daemon::start(program, &arguments);
        let keys = acknowledged.lock().unwrap().clone();
        let answers = daemon.post("/batch/check", keys.as_bytes()).text();
        let (present, all) = (answers.matches("PRESENT").count(), keys.lines().count());
        assert!(
            present == all,
            "After kill {life}, {present} of {all} acknowledged keys are left."
        );
        if life == kills {
            return all;
        }
        let (progress, adds) = channel();
        let add_until_killed = |client, progress: std::sync::mpsc::Sender<()>| {
            for key in (0..).map(|number| format!("{life}-{client}-{number}")) {
                match daemon.try_send("GET", &format!("/add?e={key}"), &[], b"") {
                    Ok(answer) if answer.body == "ADDED\n" => {
                        *acknowledged.lock().unwrap() += &(key + "\n")
                    }
                    _ => return,
                }
                progress.send(()).unwrap();
            }
        };
        daemon.get(&format!("/add?e=first-{life}"));
        thread::scope(|scope| {
            for (client, progress) in vec![progress; 4].into_iter().enumerate() {
                scope.spawn(move || add_until_killed(client, progress));
            }
            let wanted = random.usize(1..100);
            let seen = adds.iter().take(wanted).inspect(|()| {
                #[cfg(unix)]
                if random.u8(..10) == 0 {
                    daemon.send_user_signal();
                }
            });
            let seen = seen.count();
            daemon.kill();
            assert!(seen == wanted, "The daemon stopped acknowledging adds before it was killed.");
        });
    }
    unreachable!("the last life returns")
}
