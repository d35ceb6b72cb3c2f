"""The rule for what a page awaits, with no browser."""

import pytest

from olhos.capture import requests as module
from olhos.capture.requests import Requests


class Page:
    """A page's requests on a clock of the test's own."""

    def __init__(self):
        self.now, self.requests = 100.0, Requests()
        self.requests.start_looking()

    def monotonic(self):
        return self.now

    def ask(self, url, takes=None, then=0.0, status=200, body=""):
        self.requests.begin(key := object(), "fetch", "GET", url, body)
        if takes is not None:
            self.now += takes
            self.requests.respond(key, status)
            self.requests.end(key)
        self.now += then
        return key

    def awaits(self):
        return [request.url for request in self.requests.awaited_since(self.now)]


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(module, "time", page := Page())
    page.requests.start_looking()
    return page


# The earlier requests as (address, seconds to answer, pause, status), the next one, and whether it is a poll.
HISTORIES = {
    "asked once before": ([("/a", 0.1, 0, 200)], "/a", False),
    "a poll": ([("/a", 0.1, 0.2, 200)] * 3, "/a", True),
    "another request beside a poll": ([("/a", 0.1, 0.2, 200)] * 3, "/b", False),
    "a poll that defeats caches": (
        [(f"/a?_=179000000000{n}", 0.1, 0, 200) for n in range(3)],
        "/a?_=1790000000009",
        True,
    ),
    "a long poll": ([("/a", 2, 0, 200)], "/a", True),
    "a slow request, asked again later": ([("/a", 2, 1, 200)], "/a", False),
    "three retries": ([("/a", 0.1, 1, 503)] * 3, "/a", False),
    "a poll that always fails": ([("/a", 0.1, 1, 503)] * 5, "/a", True),
    "the pages of one answer": ([(f"/a?page={n}", 0.1, 0, 200) for n in range(8)], "/a?page=8", False),
    "slow pages": ([(f"/a?page={n}", 0.5, 0, 200) for n in range(8)], "/a?page=8", False),
    "a poll with a cursor": ([(f"/a?since={n}", 1, 0, 200) for n in range(3)], "/a?since=3", True),
}


@pytest.mark.parametrize(("earlier", "url", "is_a_poll"), HISTORIES.values(), ids=HISTORIES)
def test_a_request_is_awaited_unless_it_is_a_poll(page, earlier, url, is_a_poll):
    for request in earlier:
        page.ask(*request)
    page.ask(url)
    assert page.awaits() == ([] if is_a_poll else [url])


def test_queries_to_one_address_are_told_apart_by_their_bodies(page):
    for _ in range(4):
        page.ask("/graphql", 0.1, body="query Inbox")
    page.ask("/graphql", body="mutation Pay")
    assert page.awaits() == ["/graphql"]


@pytest.mark.parametrize("takes", [0.1, 2])
def test_what_a_test_repeats_between_looks_is_no_poll(page, takes):
    for _ in range(4):
        page.ask("/save", takes)
    page.ask("/save")
    page.requests.start_looking()
    assert page.awaits() == ["/save"]


def test_a_long_poll_is_known_in_the_next_look_until_it_stops(page):
    page.ask("/a", 2)
    key = page.ask("/a")
    assert not page.awaits()
    page.requests.start_looking()
    assert not page.awaits()
    page.requests.end(key)
    page.now += 10
    page.ask("/a")
    assert page.awaits() == ["/a"]


@pytest.mark.parametrize("status", [503, 429, 0])
def test_a_failure_is_awaited_for_as_long_as_clients_pause_before_a_retry(page, status):
    for pause in (1, 2, 4):
        page.ask("/a", 0.1, pause, status)
        assert page.awaits() == ["/a"]
    page.ask("/a", 0.1, 0.01, 200)
    page.ask("/b", 0.1, 0.01, 404)
    assert not page.awaits()


BODIES = {
    "events": ({"content-type": "text/event-stream"}, False),
    "lines of JSON": ({"content-type": "application/x-ndjson"}, False),
    "text of no length": ({"content-type": "text/plain"}, False),
    "text of some length": ({"content-type": "text/plain", "content-length": "9"}, True),
    "JSON": ({"content-type": "application/json; charset=utf-8"}, True),
    "JSON that is not to be cached": ({"content-type": "application/json", "cache-control": "no-store"}, True),
}


@pytest.mark.parametrize(("headers", "is_awaited"), BODIES.values(), ids=BODIES)
def test_a_slow_body_is_awaited_unless_it_may_be_a_stream(page, headers, is_awaited):
    page.requests.respond(page.ask("/a"), 200, headers)
    page.now += 2
    assert bool(page.awaits()) == is_awaited
