"""Folders, other models, and downloads from a stand-in for the hub on the loopback address."""

import hashlib
import http.server
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from olhos import OlhosError
from olhos.encoder import Encoder

COMMIT = "c0ffee" + "0" * 34


def hub(files, requests):
    """Serves `files` as acme/tiny. A file whose content is None is listed, but cannot be had."""

    class Hub(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            path = self.path.partition("?")[0]
            if path.startswith("/api/models/acme/tiny/tree/"):
                listing = [{"type": "file", "path": n, "size": len(c or ""), "oid": n} for n, c in files.items()]
                body = json.dumps(listing).encode()
            elif path.startswith("/api/models/acme/tiny"):
                listing = [{"rfilename": name} for name in files]
                body = json.dumps({"id": "acme/tiny", "sha": COMMIT, "siblings": listing}).encode()
            else:
                body = files.get(path.removeprefix(f"/acme/tiny/resolve/{COMMIT}/"))
            self.send_response(404 if body is None else 200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{hashlib.sha1(body or b"").hexdigest()}"')
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body or b"")

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    return Hub


@pytest.fixture
def locate(tmp_path):
    """Find a model in a new process, since the hub's client reads its address once."""
    code = """
import sys
from olhos import OlhosError
from olhos.encoder import Encoder
try:
    encoder = Encoder(sys.argv[1])
    print(encoder.fingerprint.revision, *sorted(path.name for path in encoder.source.folder().iterdir()))
except OlhosError as error:
    print(error)
"""

    def locate(name, endpoint):
        hub_settings = {"HF_ENDPOINT": endpoint, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "hub")}
        environment = {**os.environ, **hub_settings, "HF_HUB_OFFLINE": "0", "NO_PROXY": "*", "no_proxy": "*"}
        return subprocess.run([sys.executable, "-c", code, name], env=environment, capture_output=True, text=True)

    return locate


def test_a_download_resumes_and_then_never_touches_the_network(serve, locate):
    files, requests = {"config.json": b"{}", "model.safetensors": None, "tf_model.h5": b"unwanted"}, []
    endpoint = serve(hub(files, requests))
    assert locate("acme/tiny", endpoint).stdout.startswith("Cannot download the model acme/tiny")

    files["model.safetensors"] = b""
    downloaded = locate("acme/tiny", endpoint)
    assert downloaded.stdout.split() == [COMMIT, "config.json", "model.safetensors"]
    assert "Downloading the model acme/tiny" in downloaded.stderr

    requests.clear()
    again = locate("acme/tiny", endpoint)
    assert (again.stdout, again.stderr, requests) == (downloaded.stdout, "", [])


def test_an_unreachable_default_model_is_one_sentence(serve, locate):
    class Down(hub({}, [])):
        def do_GET(self):
            self.send_response(503)
            self.send_header("Retry-After", "0")
            self.end_headers()

    result = locate("", serve(Down))
    assert result.stdout.startswith("Cannot download the model google/embeddinggemma-2 (HTTP 503)")
    assert result.stdout.endswith("or give --model a folder that holds it.\n")
    assert (result.stdout.count("\n"), result.returncode) == (1, 0)
    assert result.stderr == "Downloading the model google/embeddinggemma-2 (1.5 GB); this happens once.\n"


def test_another_model_has_its_own_vectors(encoder, tiny_model):
    encoder.queries(["sign in"])
    other = Encoder(tiny_model, precision="float32")

    vectors = other.queries(["sign in", "total"])

    assert vectors.shape == (2, 16)
    assert other.documents([]).shape == (0, 16)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    with pytest.raises(OlhosError, match="needs a model that reads images"):
        other.images([Image.new("RGB", (9, 9))])


def test_a_folder_is_known_by_its_contents(tiny_model, tmp_path):
    copy = shutil.copytree(tiny_model, tmp_path / "renamed")
    (copy / "README.md").write_text("notes")
    assert Encoder(str(copy)).fingerprint == Encoder(tiny_model).fingerprint

    weights = bytearray((copy / "model.safetensors").read_bytes())
    weights[-5] ^= 1
    (copy / "model.safetensors").write_bytes(weights)
    assert Encoder(copy).fingerprint != Encoder(tiny_model).fingerprint


def test_a_copy_of_the_default_model_keeps_its_fingerprint(tmp_path):
    default = Encoder()
    copy = shutil.copytree(default.source.folder(), tmp_path / "copy", copy_function=os.symlink)
    assert Encoder(copy).fingerprint == default.fingerprint

    (copy / "1_Pooling" / "config.json").unlink()
    (copy / "1_Pooling" / "config.json").write_text('{"pooling_mode": "cls"}')
    assert Encoder(copy).fingerprint.model == "folder"


def test_loading_and_encoding_use_no_network(model):
    code = """
import sys
attempts = []
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        attempts.append(arguments)
        raise OSError("no network")
sys.addaudithook(refuse)
from olhos.encoder import Encoder
print(Encoder().queries(["Save"]).shape, attempts)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("(1, 768) []\n", "")


def test_a_damaged_model_is_one_sentence(tiny_model, tmp_path):
    copy = shutil.copytree(tiny_model, tmp_path / "cut")
    (copy / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(OlhosError, match=r"^Cannot load the model in [^\n]*download it again[^\n]*$"):
        Encoder(copy).queries(["total"])


@pytest.mark.parametrize("name", ["./missing", "missing", "/no/such/folder", "."])
def test_a_folder_without_a_model_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OlhosError, match="There is no model in"):
        Encoder(name)
