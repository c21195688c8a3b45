#!/usr/bin/env bash
# Measures bloomserve over loopback with wrk. It needs curl, and about 3 GiB of memory and of disk.
# usage: run.sh [URL of a running server with the same protocol, to compare /check with]
set -euo pipefail
cd "$(dirname "$0")/../.."
peer=${1:-}

cargo build --quiet --release --package bloomserve
folder=$(mktemp -d target/bloomserve.XXXXXX)
env -u BLOOM_TOKEN target/release/bloomserve --listen 127.0.0.1:0 --capacity 510000000 "$folder/filter" \
  >"$folder/address" 2>"$folder/messages" &
daemon=$!
trap 'kill -9 $daemon; wait $daemon 2>/dev/null || true; rm -r "$folder"' EXIT
until url=$(grep -o 'http://.*' "$folder/address"); do kill -0 $daemon && sleep 0.2; done

# load TITLE URL CONNECTIONS PATH [KEYS IN A BATCH]
load() {
  printf '%-44s' "$1"
  wrk -t1 -c"$3" -d"${SECONDS_EACH:-5}" -s benchmarks/bloomserve/load.lua "$2" -- "$4" "${5:-1}" "$RANDOM$RANDOM" | tail -1
}

curl -s "$url/stats" | grep size_bytes
for _ in 1 2 3 4 5 6 7; do
  load "/check, 32 connections" "$url" 32 /check
  [ -z "$peer" ] || load "  the peer" "$peer" 32 /check
done
load "/batch/check, 10,000 keys, 4 connections" "$url" 4 /batch/check 10000
load "/add, 1 connection" "$url" 1 /add
load "/add, 32 connections" "$url" 32 /add
load "/batch/add, 10,000 keys, 4 connections" "$url" 4 /batch/add 10000

# One snapshot after another, each with a new key so that it is not skipped.
keep_saving() {
  while curl -so /dev/null "$url/add?e=$RANDOM$RANDOM" && kill -USR1 $daemon; do sleep 0.2; done
}
keep_saving &
saver=$!
load "/check, 32 connections, during snapshots" "$url" 32 /check
load "/add, 32 connections, during snapshots" "$url" 32 /add
kill $saver
until [ -s "$folder/messages" ]; do kill -0 $daemon && sleep 0.2; done
head -1 "$folder/messages"
