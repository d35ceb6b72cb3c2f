#!/usr/bin/env bash
# Run tests with each dependency at the lowest version that pyproject.toml allows. Arguments go to pytest.
# torch and the test tools are borrowed from the Python on PATH, which needs olhos[dev]: a second torch is gigabytes.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=${LOWEST_VENV:-.venv/lowest}
packages() { "$1" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }
python -m venv "$venv"
packages python >"$(packages "$venv/bin/python")/borrowed.pth"
mapfile -t pins < <(python -c '
import re, tomllib
for line in tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]:
    if not line.startswith("torch"):
        print(re.sub(r">=([^,]+).*", r"==\1", line))')
"$venv/bin/python" -m pip install --quiet --no-compile --disable-pip-version-check "${pins[@]}"
"$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation .

# The model must load under these versions too, so no running server and no cached vector may stand in for it.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
OLHOS_SOCKET="$scratch/none.sock" OLHOS_CACHE="$scratch/cache" "$venv/bin/python" -m pytest "$@"
