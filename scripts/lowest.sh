#!/usr/bin/env bash
# Run tests with each dependency at the lowest version that pyproject.toml allows. Arguments go to pytest.
# On Linux, UV_TORCH_BACKEND=cpu saves the 5 GB of torch's CUDA libraries.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=${LOWEST_VENV:-$PWD/.venv/lowest}
[ -d "$venv" ] || "${PYTHON:-python3}" -m venv "$venv"
export PATH="$venv/bin:$PATH"
python -m pip install --quiet --disable-pip-version-check uv

# Exact pins: a resolver that only prefers low versions would step over a bound that is not true.
python -c '
import re, tomllib
for line in tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]:
    print(re.sub(r">=([^,]+).*", r"==\1", line))' >"$venv/pins.txt"
uv pip install --python "$venv/bin/python" --constraint "$venv/pins.txt" --editable ".[dev]"

# The model must load under these versions too, so no running server and no cached vector may stand in for it.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
OLHOS_SOCKET="$scratch/none.sock" OLHOS_CACHE="$scratch/cache" python -m pytest "$@"
