#!/usr/bin/env bash
# Set up, then run the tests and the example suite.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

bash scripts/setup.sh --dev
export PATH="$PWD/.venv/bin:$PATH"
unset PYTHONDONTWRITEBYTECODE # the tests start Python many times

# A cache and a server of the run's own: no earlier vector can hide a fault, and the model loads once.
scratch=$(mktemp -d /tmp/olhos-test.XXXXXX)
export OLHOS_CACHE="$scratch/cache" OLHOS_SOCKET="$scratch/serve.sock"
olhos serve --idle 3600 &
server=$!
trap 'kill "$server" 2>/dev/null && wait "$server"; rm -rf "$scratch"' EXIT

olhos doctor --home "$scratch/home"
python bench/score.py quick &
benchmark=$!
pytest examples -n 2
wait "$benchmark"

# One worker more than two cores, because many tests wait for a page.
pytest tests -n 3 --dist loadgroup
