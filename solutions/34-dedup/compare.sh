#!/usr/bin/env bash
# Compares bloomdedup with sort -u and awk on a made-up access log. Needs hyperfine and GNU time.
# Usage: compare.sh [LINES [no-awk]]
# The default of 5 million lines takes 460 MB in the temporary folder. awk is by far the slowest.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
cargo build --quiet --release --package bloom-dedup
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# Drawing n times from 0.8n possible lines gives 57% distinct ones.
awk -v lines="${1:-5000000}" 'BEGIN {
    srand(34)
    for (n = 0; n < lines; n++) {
        id = int(rand() * lines * 0.8)
        printf "10.%03d.%03d.%03d - - \"GET /api/v2/orders/%09d/items?page=%02d HTTP/1.1\" 200 %05d \"curl/8\"\n",
            id % 251, id % 241, id % 239, id, id % 97, id % 65521
    }
}' >"$log"
wc -lc <"$log"

commands=("target/release/bloomdedup -q $log" "sort -u $log" "awk '!s[\$0]++' $log")
if [ "${2:-}" = no-awk ]; then unset "commands[2]"; fi
# Equal checksums from bloomdedup and awk mean that no line was lost.
for command in "${commands[@]}"; do
    eval "/usr/bin/time -f '${command%% *}: peak %M KiB' $command" | cksum
done
hyperfine --shell=none --warmup 1 --runs 3 --output=pipe "${commands[@]}"
