"""Classroom 50 starts this in the student's checkout. The course is in `course/` beside it."""

import subprocess
from pathlib import Path

ITEMS = "one-day"

submission = Path.cwd()
course = Path(__file__).resolve().parent / "course"

subprocess.run(["rustup", "update", "stable"], check=True)
subprocess.run(["sudo", "apt-get", "install", "-y", "bubblewrap"], check=True)
# Ubuntu's images keep user namespaces from programs with no AppArmor profile.
subprocess.run(["sudo", "sysctl", "kernel.apparmor_restrict_unprivileged_userns=0"], check=False)
subprocess.run(
    ["cargo", "xtask", "grade", submission, "--items", ITEMS]
    + ["--format", "classroom50", "--out", submission / "result.json"],
    cwd=course,
    check=True,
)
