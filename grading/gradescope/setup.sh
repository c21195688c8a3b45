#!/usr/bin/env bash
# Runs once, when Gradescope builds the image: installs Rust and builds all that submissions share.
set -euo pipefail
export RUSTUP_HOME=${RUSTUP_HOME:-/opt/rustup} CARGO_HOME=${CARGO_HOME:-/opt/cargo}
export PATH=$CARGO_HOME/bin:$PATH CARGO_TARGET_DIR=/opt/workshop

if ! command -v cargo >/dev/null; then
  apt-get update && apt-get install -y build-essential curl
  curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
fi

cd /autograder/source
cargo xtask grade --prepare --no-sandbox --items "$(cat items.txt)"
