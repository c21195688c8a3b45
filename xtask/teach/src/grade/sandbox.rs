//! Where a submission is compiled and run. `docs/grading.md` says what this does and does not stop.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use course::{Course, Needs, Sandbox, output_of};

/// The most that a check may write: to its scratch folder in all, and to any one file.
const MAX_WRITTEN: u64 = 256 << 20;
const NOBODY: &str = "65534";
/// The system's programs and libraries, where they exist. No home, no secrets.
const SYSTEM: [&str; 8] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/hosts",
    "/nix/store",
];

const REMEDY: &str = "submissions run in a sandbox, and there is none here.\n\
    On Linux, install bubblewrap and allow unprivileged user namespaces. Elsewhere, grade in a Linux\n\
    virtual machine. Inside a container that you will throw away, pass --no-sandbox";

pub fn choose(course: &Course, no_sandbox: bool, run_as: Option<u32>) -> Result<Box<dyn Sandbox>> {
    let sandbox: Box<dyn Sandbox> = match no_sandbox {
        true => Box::new(Unconfined { run_as }),
        false => Box::new(Bubblewrap::new().context(REMEDY)?),
    };
    // Submissions are built offline.
    course.fetch_libraries()?;
    Ok(sandbox)
}

#[derive(Debug)]
struct Bubblewrap {
    toolchain: PathBuf,
    cargo_home: PathBuf,
}

impl Bubblewrap {
    fn new() -> Result<Self> {
        let sysroot = output_of(Command::new("rustc").args(["--print", "sysroot"]))?;
        let cargo_home = env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cargo")));
        let sandbox = Self {
            toolchain: sysroot.trim().into(),
            cargo_home: cargo_home.context("no CARGO_HOME")?,
        };
        output_of(&mut sandbox.confine(Command::new("true"), &Needs::default())?)?;
        Ok(sandbox)
    }
}

impl Sandbox for Bubblewrap {
    fn name(&self) -> &'static str {
        "bubblewrap"
    }

    fn confine(&self, command: Command, needs: &Needs) -> Result<Command> {
        let mut bwrap = Command::new("bwrap");
        bwrap.args([
            "--unshare-all",
            "--unshare-user",
            "--uid",
            NOBODY,
            "--gid",
            NOBODY,
            "--cap-drop",
            "ALL",
        ]);
        bwrap
            .args(["--die-with-parent", "--new-session", "--clearenv", "--dev", "/dev"])
            .stdin(Stdio::null());
        for scratch in [Path::new("/tmp")].into_iter().chain(needs.scratch.as_deref()) {
            bwrap.args(["--size", &MAX_WRITTEN.to_string(), "--tmpfs"]).arg(scratch);
        }
        let mut mount = |how: &str, path: &Path| _ = bwrap.arg(how).args([path, path]);
        SYSTEM.iter().for_each(|path| mount("--ro-bind-try", path.as_ref()));
        needs.readable.iter().for_each(|path| mount("--ro-bind", path));
        needs.writable.iter().for_each(|path| mount("--bind", path));
        for (variable, value) in command.get_envs() {
            bwrap.arg("--setenv").args([variable, value.unwrap_or_default()]);
        }

        if needs.compiler {
            // Only the downloads: the rest of cargo's home may hold credentials.
            bwrap.arg("--ro-bind").arg(self.cargo_home.join("registry")).arg("/cargo/registry");
            bwrap.arg("--ro-bind").arg(&self.toolchain).arg("/toolchain");
            bwrap.args([
                "--setenv",
                "CARGO_HOME",
                "/cargo",
                "--setenv",
                "PATH",
                "/toolchain/bin:/usr/bin:/bin",
            ]);
            bwrap.args(["--proc", "/proc", "--chdir", "/", "--", "cargo"]);
        } else {
            // With no /proc, the code under test cannot read the check's own memory.
            bwrap.args([
                "--remount-ro",
                "/",
                "--remount-ro",
                "/dev",
                "--setenv",
                "PATH",
                "/usr/bin:/bin",
                "--chdir",
            ]);
            bwrap.arg(command.get_current_dir().unwrap_or(Path::new("/")));
            bwrap
                .args(["--", "prlimit", "--core=0", &format!("--fsize={MAX_WRITTEN}")])
                .arg(command.get_program());
        }
        bwrap.args(command.get_args());
        Ok(bwrap)
    }
}

#[derive(Debug)]
struct Unconfined {
    run_as: Option<u32>,
}

impl Sandbox for Unconfined {
    fn name(&self) -> &'static str {
        if self.run_as.is_some() { "other-user" } else { "unconfined" }
    }

    fn confine(&self, command: Command, needs: &Needs) -> Result<Command> {
        match self.run_as.filter(|_| !needs.compiler) {
            Some(id) => as_user(command, needs, id),
            None => Ok(command),
        }
    }
}

#[cfg(unix)]
fn as_user(mut command: Command, needs: &Needs, id: u32) -> Result<Command> {
    use std::os::unix::{fs::chown, process::CommandExt};
    for path in needs.writable.iter().chain(&needs.scratch) {
        chown(path, Some(id), Some(id)).context("--run-as needs root")?;
    }
    command.uid(id).gid(id);
    Ok(command)
}

#[cfg(not(unix))]
fn as_user(_: Command, _: &Needs, _: u32) -> Result<Command> {
    anyhow::bail!("--run-as needs a Unix system")
}
