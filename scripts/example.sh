#!/usr/bin/env bash
# Set up, then check the bundled login page.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

bash scripts/setup.sh
set -x
exec .venv/bin/olhos verify olhos/example/login.html "a login page" "two input fields and one checkbox" "no error is shown" \
  --claim 'the(field("Email"), empty)'
