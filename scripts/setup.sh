#!/usr/bin/env bash
# Make .venv, install olhos into it, and fetch a browser if there is none. --dev adds what the tests need.
# It does only what is still missing, so a second run is quick. PYTHON names the interpreter to use.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

say() { printf 'setup: %s\n' "$*" >&2; }
fail() { say "$*"; exit 2; }

case "$*" in
  "") extras="" ;;
  --dev) extras="[dev]" ;;
  *) fail "The only option is --dev." ;;
esac
python=.venv/bin/python

# Compiling every module of torch and transformers takes longer than compiling the few that get imported.
pip_install() { "$python" -m pip install --no-compile --disable-pip-version-check "$@" >&2; }

# Many containers set PYTHONDONTWRITEBYTECODE, and every start would then compile those few again.
keep_bytecode() {
  [ -n "${PYTHONDONTWRITEBYTECODE:-}" ] || return 0
  PYTHONDONTWRITEBYTECODE="" ORT_DISABLE_TELEMETRY=1 "$python" -c '
import importlib, pkgutil, olhos, rapidocr
for module in pkgutil.walk_packages(olhos.__path__, "olhos."):
    importlib.import_module(module.name)'
}

apt_install() {
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || return 1
  apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >&2
}

make_venv() {
  local candidate
  for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      say "Making .venv."
      "$candidate" -m venv .venv || fail "$candidate cannot make a venv: install its venv package (python3-venv)."
      return
    fi
  done
  fail "olhos needs Python 3.11 or newer: install it, or name it in PYTHON."
}

# On Linux, PyPI's torch brings 5 GB of CUDA libraries; uv knows where the CPU build is.
prefer_cpu_torch() {
  [ "$(uname -s)" = Linux ] || return 0
  "$python" -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("torch"))' && return 0
  if "$python" -m pip config list | grep -E '\.(index-url|no-index|find-links)=' >/dev/null; then
    say "pip has its own package sources here, so torch comes from those."
  elif ! { pip_install uv && "$python" -m uv pip install --python "$python" --torch-backend cpu torch torchvision >&2; }; then
    say "The CPU build of torch is out of reach, so the larger default build is used."
  fi
}

has_browser() { "$python" -c 'from olhos.capture.launch import find_browser; find_browser()' 2>/dev/null; }

fetch_browser() {
  say "Fetching Chromium."
  apt_install chromium fonts-liberation fonts-dejavu-core fonts-noto-color-emoji ||
    { pip_install playwright && "$python" -m playwright install chromium >&2; } || true
  has_browser || fail "No browser could be fetched: install Chrome or Chromium, or put its path in OLHOS_CHROME."
}

# Debian has no package of it.
fetch_geckodriver() {
  command -v micromamba >/dev/null &&
    micromamba create --quiet --yes --prefix "$PWD/.venv/gecko" --channel conda-forge geckodriver >&2 &&
    ln -sf ../gecko/bin/geckodriver .venv/bin/geckodriver
}

"$python" -m pip --version >/dev/null 2>&1 || make_venv

stamp=.venv/olhos-installed
declared=$(cksum <pyproject.toml)
if ! grep -qxF -e "$declared $extras" -e "$declared [dev]" "$stamp" 2>/dev/null; then
  [ "$("$python" -c 'import platform as p; print(p.system(), p.machine())')" != "Darwin x86_64" ] ||
    fail "torch has no build for Intel Macs: use an arm64 Python on Apple silicon, or a Linux container."
  say "Installing olhos$extras."
  prefer_cpu_torch
  pip_install --editable ".$extras"
  keep_bytecode
  echo "$declared $extras" >"$stamp"
fi

has_browser || fetch_browser

[ -n "$extras" ] || exit 0

# pytest-playwright refuses to start beside its async twin, so that one goes where only its own test looks.
[ -d .venv/async-plugins ] || pip_install --no-deps --target .venv/async-plugins pytest-asyncio pytest-playwright-asyncio

# The tests of a program that cannot be had are skipped.
command -v chromedriver >/dev/null || apt_install chromium-driver || say "The Selenium tests need chromedriver on PATH."
command -v openssl >/dev/null || apt_install openssl || say "The HTTPS tests need openssl on PATH."
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || apt_install firefox-esr ||
  say "The Firefox tests need Firefox on PATH."
command -v geckodriver >/dev/null || [ -x .venv/bin/geckodriver ] || fetch_geckodriver ||
  say "The Firefox tests need geckodriver on PATH."
