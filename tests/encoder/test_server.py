import contextlib
import os
import signal
import socket
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from olhos import OlhosError
from olhos.encoder import Encoder, client, wire
from olhos.encoder.job import ImageJob, TextJob
from olhos.encoder.server import AlreadyServing, ModelServer

OLHOS = Path(sys.executable).with_name("olhos")
SAVE = TextJob("query", ["Save"])


@contextlib.contextmanager
def serving(encoder, encode, idle=600):
    """A server on a thread, for the encoder's socket and fingerprint."""
    with ModelServer(encoder.server.path, encoder.fingerprint) as server:
        thread = threading.Thread(target=server.run, args=(lambda: encode, idle))
        thread.start()
        try:
            yield thread
        finally:
            Encoder(precision="float32").server.stop()
            thread.join()


@contextlib.contextmanager
def listening(path):
    path.parent.mkdir(exist_ok=True)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()
        yield listener


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def test_callers_get_the_model_s_vectors_and_load_nothing(encoder, model):
    callers = [Encoder(precision="float32") for _ in range(4)]
    image = Image.radial_gradient("L").convert("RGB").crop((0, 0, 90, 40))
    with serving(encoder, model.encode), ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda number: callers[number].documents([f"ação {number}"]), range(4)))
        seen = callers[0].images([image], tokens=2)

    assert [caller._model for caller in callers] == [None] * 4
    expected = model.encode(TextJob("document", [f"ação {number}" for number in range(4)]))
    assert np.concatenate(texts) == pytest.approx(expected, abs=1e-5)
    assert seen == pytest.approx(model.encode(ImageJob(image, 2)), abs=1e-5)


def test_only_this_user_can_open_the_socket(encoder, model, monkeypatch):
    path = encoder.server.path
    with serving(encoder, model.encode):
        assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
        assert encoder.server.status()["pid"] == os.getpid()
        with monkeypatch.context() as another_user:
            another_user.setattr(os, "getuid", lambda: path.stat().st_uid + 1)
            assert encoder.server.status() is None


def test_a_server_with_another_fingerprint_is_not_used(encoder, model):
    with serving(Encoder(precision="bfloat16"), lambda _: np.ones((1, 768), np.float32)):
        assert encoder.queries(["Save"]) == pytest.approx(model.encode(SAVE), abs=1e-5)
        with pytest.raises(OlhosError, match="serve --stop"), ModelServer(encoder.server.path, encoder.fingerprint):
            pass


def test_a_second_server_leaves_the_first_alone(encoder, model):
    with serving(encoder, model.encode):
        with pytest.raises(AlreadyServing), ModelServer(encoder.server.path, encoder.fingerprint):
            pass
        assert encoder.server.encode(SAVE) is not None


def test_a_caller_carries_on_when_the_server_dies_mid_reply(encoder, model):
    def die(listener):
        connection, _ = listener.accept()
        with connection, connection.makefile("rwb") as stream:
            wire.receive(stream)
            stream.write(b'{"version": 1, "shape": [1, 768], "bytes": 3072}\n' + bytes(100))

    with listening(encoder.server.path) as listener, ThreadPoolExecutor(1) as pool:
        pool.submit(die, listener)
        assert encoder.queries(["Save"]) == pytest.approx(model.encode(SAVE), abs=1e-5)

    assert encoder.queries(["the socket is left over"]).shape == (1, 768)
    with serving(encoder, model.encode):
        assert encoder.server.status()


def test_a_caller_gives_up_on_a_silent_server_once(encoder, monkeypatch):
    monkeypatch.setattr(client, "SILENCE_SECONDS", 0.2)
    with listening(encoder.server.path) as listener:
        assert encoder.queries(["Save"]).shape == encoder.queries(["Cancel"]).shape == (1, 768)
        listener.setblocking(False)
        listener.accept()[0].close()
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_caller_waits_for_a_busy_server(encoder, monkeypatch):
    monkeypatch.setattr(client, "SILENCE_SECONDS", 2)
    monkeypatch.setattr(wire, "HEARTBEAT_SECONDS", 0.05)
    with serving(encoder, lambda _: time.sleep(3) or np.float32([[1, 0]])):
        assert encoder.server.encode(SAVE).tolist() == [[1, 0]]


@pytest.mark.parametrize("message", [b"", b"GET / HTTP/1.1\n", b"[]\n", b'{"version": 2, "bytes": 0}\n'])
def test_a_bad_message_or_job_does_not_end_the_server(encoder, model, message):
    with serving(encoder, model.encode):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(encoder.server.path))
            connection.sendall(message)
        assert encoder.server.encode(TextJob("no such role", ["Save"])) is None
        assert encoder.server.encode(SAVE) is not None


def test_an_idle_server_exits(encoder, model):
    with serving(encoder, model.encode, idle=0.1) as thread:
        thread.join(60)
        assert not thread.is_alive()
        assert not encoder.server.path.exists()


def test_a_model_that_cannot_load_ends_the_server(encoder):
    def load():
        raise OlhosError("no model")

    with pytest.raises(OlhosError, match="no model"), ModelServer(encoder.server.path, encoder.fingerprint) as server:
        server.run(load, 600)
    assert not encoder.server.path.exists()


@pytest.mark.parametrize("name", ["notes.txt", "x" * 150])
def test_a_path_that_cannot_be_a_socket_is_refused_and_kept(encoder, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(OlhosError, match="set OLHOS_SOCKET"), ModelServer(tmp_path / name, encoder.fingerprint):
        pass
    assert (tmp_path / name).read_text() == "mine"


def test_warm_callers_start_one_server_that_outlives_them(encoder, model):
    code = """
import sys
from olhos.encoder import Encoder
encoder = Encoder(precision="float32", warm=True)
encoder.queries([sys.argv[1]])
assert "torch" not in sys.modules
print(encoder.server.status()["pid"])
"""
    try:
        with ThreadPoolExecutor(2) as pool:
            pids = set(pool.map(lambda text: int(subprocess.check_output([sys.executable, "-c", code, text])), "ab"))
        status = encoder.server.status()
        assert (pids, status["vectors"]) == ({status["pid"]}, 2)
        assert encoder.queries(["a"]) == pytest.approx(model.encode(TextJob("query", ["a"])), abs=1e-5)
    finally:
        stopped = subprocess.run([OLHOS, "serve", "--stop"], capture_output=True, text=True)
    assert (stopped.returncode, stopped.stderr) == (0, "Stopped the server.\n")
    assert encoder.server.status() is None


def test_a_terminated_server_removes_its_socket(encoder):
    server = subprocess.Popen([OLHOS, "serve"])
    try:
        eventually(encoder.server.status)
        server.send_signal(signal.SIGTERM)
        assert server.wait(120) == 0
    finally:
        server.kill()
    assert not encoder.server.path.exists()
