import base64
import http.server
import io
import json
import socket
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import olhos
from olhos import endpoint as endpoint_module
from olhos.ask.answer import agreement

KEY = "sk-test-0123456789abcdef"


def completion(content, finish="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish}]}, {}


def picture(colour="red", size=(200, 100)):
    image = Image.new("RGB", size, "white")
    image.paste(colour, (10, 10, 60, 40))
    image.save(png := io.BytesIO(), "PNG")
    return olhos.Screen(png.getvalue(), target=f"{colour}.png", source="image")


@pytest.fixture
def endpoint(serve, monkeypatch):
    """A server that gives its `replies` in turn, and the last one ever after."""

    class Endpoint(http.server.BaseHTTPRequestHandler):
        replies, requests, over = [completion("Hello.")], [], threading.Event()

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.requests.append({"path": self.path, "headers": self.headers, "body": body})
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
            if callable(reply):
                return reply(self)
            status, content, headers = reply
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            return self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("OLHOS_ASK_URL", f"{serve(Endpoint)}/v1")
    monkeypatch.setenv("OLHOS_ASK_MODEL", "viewer")
    monkeypatch.setenv("OLHOS_ASK_KEY_ENV", "VIEWER_KEY")
    monkeypatch.setenv("VIEWER_KEY", KEY + "\r\n")
    monkeypatch.setattr(endpoint_module, "_PAUSES", (0.01, 0.01))
    yield Endpoint
    Endpoint.over.set()


@pytest.fixture
def eyes(tmp_path):
    with olhos.Eyes(tmp_path / "home") as eyes:
        yield eyes


def test_it_is_off_until_configured(eyes, monkeypatch):
    monkeypatch.delenv("OLHOS_ASK_URL", raising=False)
    with pytest.raises(olhos.OlhosError, match=r"ask is off.*OLHOS_ASK_URL"):
        eyes.ask(picture(), "What is this?")


def test_the_request_holds_the_images_in_order_the_question_and_the_key(eyes, endpoint):
    screens = [picture("red"), picture("blue")]
    assert eyes.ask(screens, "What differs?").text == "Hello."
    (request,) = endpoint.requests
    assert (request["path"], request["headers"]["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    *images, text = request["body"]["messages"][0]["content"]
    assert [base64.b64decode(part["image_url"]["url"].split(",")[1]) for part in images] == [s.png for s in screens]
    assert (text["text"], request["body"]["model"]) == ("What differs?", "viewer")


@pytest.mark.parametrize("ending", ["/", "/chat/completions", "/chat/completions/"])
def test_the_url_may_be_the_base_or_the_whole(eyes, endpoint, monkeypatch, ending):
    monkeypatch.setenv("OLHOS_ASK_URL", eyes._settings.get("ask_url") + ending)
    eyes.ask(picture(), "What?")
    assert endpoint.requests[0]["path"] == "/v1/chat/completions"


def test_answers_are_cached_by_image_question_and_model(eyes, endpoint, monkeypatch):
    assert [eyes.ask(picture(), "What?").cached for _ in range(2)] == [False, True]
    eyes.ask(picture("blue"), "What?")
    eyes.ask(picture(), "Why?")
    monkeypatch.setenv("OLHOS_ASK_MODEL", "another")
    eyes.ask(picture(), "What?")
    assert len(endpoint.requests) == 4


REFUSED = {
    "blank": (picture("white"), "What?", {}, "is blank"),
    "five images": ([picture()] * 5, "What?", {}, "from 1 to 4"),
    "no image": ([], "What?", {}, "from 1 to 4"),
    "no question": (picture(), " ", {}, "from 1 to 8,000"),
    "long question": (picture(), "x" * 8001, {}, "8,001 characters"),
    "large image": (bytes(10 * 2**20 + 1), "What?", {}, "over 10 MiB"),
    "no runs": (picture(), "What?", {"runs": 0}, "from 1 to 9"),
    "no time": (picture(), "What?", {"timeout": 0}, "above 0"),
}


@pytest.mark.parametrize(("target", "question", "options", "message"), REFUSED.values(), ids=REFUSED)
def test_what_is_past_a_limit_is_refused_before_sending(eyes, endpoint, target, question, options, message):
    with pytest.raises(olhos.OlhosError, match=message):
        eyes.ask(target, question, **options)
    assert not endpoint.requests


def test_a_photograph_too_large_as_a_png_goes_as_a_jpeg(eyes, endpoint):
    noise = np.random.default_rng(0).integers(0, 256, (1900, 1900, 3), np.uint8)
    Image.fromarray(noise).save(png := io.BytesIO(), "PNG", compress_level=0)
    eyes.ask(olhos.Screen(png.getvalue()), "What?")
    kind, data = endpoint.requests[0]["body"]["messages"][0]["content"][0]["image_url"]["url"].split(",")
    assert kind == "data:image/jpeg;base64"
    assert len(base64.b64decode(data)) <= 10 * 2**20


def test_a_long_page_is_scaled_to_a_size_that_endpoints_take(eyes, endpoint):
    eyes.ask(picture(size=(200, 16_000)), "What?")
    data = endpoint.requests[0]["body"]["messages"][0]["content"][0]["image_url"]["url"].split(",")[1]
    assert Image.open(io.BytesIO(base64.b64decode(data))).size == (100, 8000)


@pytest.mark.parametrize("thoughts", ["<think>Yes?</think>", "Yes? No, wait.\n</think>\n", "Yes</think>Hm</think>"])
def test_thoughts_are_no_part_of_the_answer(eyes, endpoint, thoughts):
    endpoint.replies[:] = [completion(thoughts + "No.")]
    assert eyes.ask(picture(), "Is it blue?").text == "No."


@pytest.mark.parametrize(("reason", "is_cut"), [("length", True), ("abort", True), ("STOP", False), (None, False)])
def test_only_an_answer_that_came_to_its_end_is_whole(eyes, endpoint, reason, is_cut):
    endpoint.replies[:] = [completion("Yes", reason)]
    assert (eyes.ask(picture(), "What?").truncated, eyes.ask(picture(), "What?").cached) == (is_cut, not is_cut)


def test_a_local_server_gets_the_users_certificates_and_no_proxy(eyes, endpoint, monkeypatch, tmp_path):
    monkeypatch.setenv("ALL_PROXY", "unusable://")
    assert eyes.ask(picture(), "What?").text == "Hello."
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    with pytest.raises(olhos.OlhosError, match="SSL_CERT_FILE names no readable file"):
        eyes.ask(picture(), "Why?")


HALF = {"message": {"content": "Yes"}}
FAILURES = {
    "empty": (completion(""), "empty answer", 1),
    "null": (completion(None), "empty answer", 1),
    "only thoughts": (completion("<think>hm", "length"), "ran out of tokens", 1),
    "refusal": (completion(None, refusal="I cannot."), "declined.*I cannot", 1),
    "filtered": (completion("Part", "content_filter"), "declined", 1),
    "not JSON": ((200, b"<html>Welcome</html>", {}), "did not send a chat completion.*Welcome", 1),
    "no body": ((200, b"", {}), "an empty body", 1),
    "no choices": ((200, {"choices": []}, {}), "did not send a chat completion", 1),
    "a list": ((200, [1], {}), "did not send a chat completion", 1),
    "an error with 200": ((200, {"error": {"message": "overloaded"}}, {}), 'an error, "overloaded"', 3),
    "an error beside half an answer": ((200, {"choices": [HALF], "error": {"code": 401}}, {}), "check the key", 1),
    "an error in the choice": ((200, {"choices": [HALF | {"error": {"message": "lost"}}]}, {}), '"lost"', 3),
    "an error as the reason": (completion("Yes", "error"), "failed in the middle", 3),
    "thoughts with no opening tag": (completion("Yes, or no?</think>", "length"), "ran out of tokens", 1),
    "endless": ((200, bytes(9 * 2**20), {}), "more than 8 MiB", 1),
    "wrong key": ((401, {"error": {"message": f"Bad key {KEY}"}}, {}), r"HTTP 401.*Bad key \[key\]", 1),
    "redirect": ((307, b"", {"Location": "/elsewhere"}), "HTTP 307", 1),
    "busy": ((429, b"slow down", {}), "HTTP 429.*slow down", 3),
    "busy for long": ((429, b"", {"Retry-After": "900"}), "HTTP 429", 1),
    "busy until later": ((503, b"", {"Retry-After": formatdate(time.time() + 86400, usegmt=True)}), "HTTP 503", 1),
    "no quota": ((429, {"error": {"type": "insufficient_quota", "message": "Pay"}}, {}), "quota", 1),
    "broken": ((500, b"\xff\x1b[2J", {}), r"HTTP 500.*\\x1b", 3),
}


@pytest.mark.parametrize(("reply", "message", "attempts"), FAILURES.values(), ids=FAILURES)
def test_a_failure_is_an_error_and_is_not_cached(eyes, endpoint, reply, message, attempts):
    endpoint.replies[:] = [reply]
    with pytest.raises(olhos.OlhosError, match=message) as error:
        eyes.ask(picture(), "What?")
    assert KEY not in str(error.value)
    assert len(endpoint.requests) == attempts
    endpoint.replies[:] = [completion("Fine.")]
    assert eyes.ask(picture(), "What?").text == "Fine."


def test_a_429_is_tried_again(eyes, endpoint):
    endpoint.replies[:] = [(429, b"", {"retry-after-ms": "20"}), completion([{"type": "text", "text": "Fine."}])]
    assert eyes.ask(picture(), "What?").text == "Fine."


def silence(handler):
    handler.over.wait(30)


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.over.wait(0.05):
        try:
            handler.wfile.write(b" ")
        except OSError:
            return


@pytest.mark.parametrize("reply", [silence, trickle])
def test_a_slow_server_times_out(eyes, endpoint, reply):
    endpoint.replies[:] = [reply]
    with pytest.raises(olhos.OlhosError, match=r"no answer in 0\.3 s"):
        eyes.ask(picture(), "What?", timeout=0.3)


def test_a_refused_connection_is_named_without_the_credentials_in_the_url(eyes, endpoint, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLHOS_ASK_URL", f"http://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/v1?key=hunter2")
        with pytest.raises(olhos.OlhosError, match="Cannot talk to") as error:
            eyes.ask(picture(), "What?")
    assert "hunter2" not in str(error.value)


def test_a_key_put_in_place_of_its_variable_is_not_repeated(eyes, endpoint, monkeypatch):
    monkeypatch.setenv("OLHOS_ASK_KEY_ENV", KEY)
    with pytest.raises(olhos.OlhosError, match="is not set") as error:
        eyes.ask(picture(), "What?")
    assert KEY not in str(error.value)


def test_the_key_reaches_no_file_even_if_the_server_repeats_it(eyes, endpoint):
    endpoint.replies[:] = [completion(f"Your key is {KEY}")]
    assert eyes.ask(picture(), "What?").text == "Your key is [key]"
    assert not [path for path in eyes.home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


def test_a_long_answer_is_cut_and_says_so(eyes, endpoint):
    endpoint.replies[:] = [completion("x" * 40_000)]
    answer = eyes.ask(picture(), "x" * 8000)
    assert (len(answer.text), answer.truncated) == (32_000, True)
    assert "cut short" in str(answer)


def test_an_answer_cannot_be_asserted_and_cannot_drive_the_terminal(eyes, endpoint):
    endpoint.replies[:] = [completion("No.\n  \x1b[2Jindented")]
    answer = eyes.ask(picture(), "Is it right?")
    assert str(answer) == "No.\n  \\x1b[2Jindented"
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(answer)


def test_boxes_come_in_pixels_with_an_svg_and_impossible_ones_are_dropped(eyes, endpoint):
    boxes = [
        {"label": "</text><script>", "box": [50, 100, 300, 400]},
        {"box": [0, 0, 1200, 5]},
        {"box": [9, 9, 1, 1]},
        {"image": 2, "box": [1, 1, 9, 9]},
        "none",
    ]
    endpoint.replies[:] = [completion(f"Sure:\n```json\n{json.dumps({'answer': 'A block', 'boxes': boxes})}\n```")]
    answer = eyes.ask(picture(), "Where?", boxes=True)
    assert (answer.text, [mark["box"] for mark in answer.to_dict()["boxes"]]) == ("A block", [[10, 10, 50, 30]])
    assert [text.text for text in ElementTree.parse(answer.svgs[0]).iterfind("{*}text")] == ["</text><script>"]


def test_a_model_that_gives_no_boxes_still_answers(eyes, endpoint):
    assert str(eyes.ask(picture(), "Where?", boxes=True)) == "Hello.\nThe model gave no usable box."


def test_each_run_is_a_request_of_its_own(eyes, endpoint):
    endpoint.replies[:] = [completion("Yes."), completion("No."), completion("Yes.")]
    answer = eyes.ask(picture(), "Is it red?", runs=3)
    assert (answer.answers, answer.agreement, answer.ok) == (("Yes.", "No.", "Yes."), "disagree", False)
    assert eyes.ask(picture(), "Is it red?", runs=3).answers == answer.answers
    assert len(endpoint.requests) == 3


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["Three.", "**3**"], "agree"),
        (["Yes.", "Yes, it is red."], "agree"),
        (["Sim.", "Não, é azul."], "disagree"),
        (["There are 3 cards.", "I count four cards."], "disagree"),
        (["-5", "5"], "disagree"),
        (["Red", "Blue"], "disagree"),
        (["No error is shown.", "No doubt an error is shown."], "unclear"),
        (["The button is red.", "The button is blue."], "unclear"),
        (["It is saved.", "It is not saved."], "unclear"),
    ],
)
def test_agreement_is_claimed_only_where_it_can_be_seen(answers, expected):
    assert agreement(answers) == expected


def test_the_command_takes_targets_and_then_the_question(eyes, endpoint):
    paths = [str(eyes.capture(picture(colour)).path) for colour in ("red", "blue")]
    command = [sys.executable, "-c", "from olhos.cli.app import main; main()", "ask", *paths, "What?"]
    done = subprocess.run([*command, "--runs", "2", "--home", eyes.home], capture_output=True, text=True, check=True)
    assert done.stdout == "Run 1:\nHello.\nRun 2:\nHello.\nThe 2 answers agree.\n"
    assert len(endpoint.requests[0]["body"]["messages"][0]["content"]) == 3
