"""Where a crawl goes, what it takes along, and when it may call a page gone."""

import html
import json
from urllib.parse import parse_qs, quote, quote_plus

import pytest

from olhos import OlhosError
from olhos.site.secrets import without

TOKEN, PASSWORD = "tangerine-4-walrus", "correct-horse-9"


def to(location, **headers):
    return lambda request: request.answer(status=302, headers={"Location": location, **headers})


def links(*paths):
    return " ".join(f'<a href="{path}">Page</a>' for path in paths)


def test_a_crawl_follows_links_alone_and_stays_on_its_origin(project, site, make_site):
    other = make_site()
    site.page(
        links("/a/#top", "/a", "/a/index.html", other.url, "/away", "/leaves", "/bye", "/data", "/notes", "/x.zip")
        + links("/users/sign_out", "/private/b", "mailto:ann@shop.test", "/sitemap.xml", "http://[", "/exit")
        + '<a href="/exit"><i>exit_to_app</i> Not you? Log out</a><a href="/cv" download>CV</a>'
        + '<a href="/orders/1" data-method="delete">Remove</a><form action="/form"><button>Send</button></form>'
        + """<p></p><script>document.querySelector("p").attachShadow({mode: "open"}).innerHTML =
             '<a href="/drawn">How to log out</a>'</script>"""
    )
    site.routes |= {
        "/a/": "<p>A</p>",
        "/drawn": "<p>Drawn</p>",
        "/away": to(other.url),
        "/leaves": f"<script>location = '{other.url}'</script>",
        "/bye": to("/logout"),
        "/data": lambda request: request.answer(b"1", headers={"Content-Disposition": "attachment"}),
        "/notes": lambda request: request.answer(b"Notes", headers={"Content-Type": "text/plain"}),
    }
    result = project.run(site.url, skip="drift", exclude="/private/*", tabs=3)
    assert [screen.path for screen in result.screens] == ["/", "/a/", "/drawn"] and result.ok, result
    assert {path for path, _ in site.requests} - {"/favicon.ico"} == set(site.routes) and other.requests == []
    assert all(path in "".join(result.notes) for path in ("/away", "/exit", "/cv", "/data", "/private/b", "/orders/1"))
    assert project.run(f"{site.url}/away").exit_status == 2


def test_a_page_is_gone_only_if_the_crawl_would_have_found_it(project, site):
    site.routes |= {"/": links("/hub"), "/hub": links("/leaf"), "/leaf": "<p>Leaf</p>"}
    project.run(site.url)
    project.review().approve_all()

    limited = project.run(site.url, limit=1)
    assert [screen.status for screen in limited.screens] == ["passed"] and limited.exit_status == 2
    assert project.paths(site.url, exclude=f"{site.url}/hub") == ["/", "/leaf"]
    site.routes["/hub"] = lambda request: request.answer("Down", 500)
    start, hub = project.run(site.url).screens
    assert start.ok and hub.error.endswith("It is linked from /.")
    # The first shard does not check the hub, yet cannot know what it has missed behind it.
    assert "links of /hub are not known" in project.run(site.url, shard="1/2").problems[0]

    site.routes["/hub"] = "<script>drawMenu()</script>"
    assert project.paths(site.url) == ["/", "/hub", "/leaf"]
    site.routes["/hub"] = links("/")
    assert project.survey(site.url).gone == ["/leaf"]
    del site.routes["/leaf"]
    assert project.survey(site.url, exclude="/hub").gone == ["/leaf"]


def test_headers_reach_the_origin_and_nothing_else(project, site, make_site, monkeypatch, cli):
    other = make_site()
    other.page("<p>Other</p>")
    monkeypatch.setenv("SHOP_TOKEN", TOKEN)
    project.configure(f"source = '{site.url}'\nheaders = {{X-Pass = '${{SHOP_TOKEN}}'}}")
    site.page(f"<p>Hello {TOKEN}</p><script>console.error('bad {TOKEN}'); fetch('{other.url}/{TOKEN}')</script>")
    done = cli("site", "--json", "--report", ".olhos/site.html")
    assert all(headers["X-Pass"] == TOKEN for _, headers in site.requests)
    assert "bad " in done.stdout and TOKEN not in done.stdout + done.stderr and TOKEN.encode() not in project.stored()

    assert "log-in is for another source" in project.survey(other.url).notes[0]
    assert other.requests and not any(headers["X-Pass"] for _, headers in other.requests)
    project.configure("headers = {X-Pass = '${SHOP_TOKEN}'}")
    with pytest.raises(OlhosError, match="does not say which it is for"):
        project.survey([site.url, other.url])


def test_a_form_logs_in_once_and_a_lost_log_in_is_no_page(project, site, monkeypatch):
    attempts = []

    def check(request):
        attempts.append(parse_qs(request.rfile.read(int(request.headers["Content-Length"])).decode()))
        is_right = attempts[-1] == {"user": ["ann"], "pass": [PASSWORD]}
        (to("/in/", **{"Set-Cookie": f"id={TOKEN}; HttpOnly"}) if is_right else to("/form"))(request)

    def private(page):
        return lambda r: r.answer(page) if TOKEN in r.headers.get("Cookie", "") else to("/form")(r)

    site.routes |= {
        "/form": '<form method="post" action="/check"><input name="user"><input name="pass" type="password"><button>Go',
        "/check": check,
        "/in/": private(links("/in/orders")),
        "/in/orders": private("<p>Orders</p>"),
    }
    form = "{url = '/form', fill = {'[name=user]' = 'ann', '[name=pass]' = '${SHOP_PASSWORD}'}}"
    project.configure(f"skip = 'drift'\nload_timeout = 20\npaths.'/in/*'.login = {form}")
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)
    result = project.run(f"{site.url}/in/")
    assert result.ok and len(result.screens) == 2 and len(attempts) == 1
    assert TOKEN.encode() not in project.stored() and PASSWORD.encode() not in project.stored()

    monkeypatch.setenv("SHOP_PASSWORD", "wrong-horse-9")
    with pytest.raises(OlhosError, match="its form is still there"):
        project.run([f"{site.url}/in/", f"{site.url}/in/orders"])
    assert len(attempts) == 2

    (project.folder / "state.json").write_text(
        json.dumps({"cookies": [{"name": "id", "value": "old", "url": site.url}]})
    )
    project.configure("skip = 'drift'\nstorage_state = 'state.json'")
    site.routes |= {"/in/": to("/in/login?next=/in/"), "/in/login": site.routes["/form"]}
    site.page(links("/in/", "/in/orders"))
    _, below, excluded = project.run(site.url, exclude="/form").screens
    assert "ended at the log-in form" in below.error and "may be a log-in form" in excluded.error


def test_a_form_on_another_origin_gets_none_of_the_sites_headers(project, site, make_site):
    other = make_site()
    other.page(f'<form action="{site.url}/back"><input type="password"></form>')
    site.routes |= {"/back": to("/", **{"Set-Cookie": "id=1"}), "/": "<p>Orders</p>"}
    project.configure(f"source = '{site.url}'\nauth = 'a:b'\nlogin = {{url = '{other.url}', fill = {{input = 'x'}}}}")
    assert project.run([f"{site.url}/"], skip="drift").ok
    assert {bool(headers["Authorization"]) for _, headers in site.requests} == {True}
    assert {bool(headers["Authorization"]) for _, headers in other.requests} == {False}


def test_a_secret_is_known_however_it_is_escaped():
    secret = 'pw 9&"é/%x'
    spellings = secret, quote(secret), quote_plus(secret), json.dumps(secret)[1:-1], html.escape(secret)
    assert {without([secret], f"<{each}>") for each in spellings} == {"<***>"}
    assert without([secret], "pw 9") == "pw 9"
