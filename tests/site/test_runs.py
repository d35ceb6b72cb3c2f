"""Whole runs, in the real browser."""

import json
import shutil

import httpx
import pytest

from olhos.site.folder import served
from olhos.store.shards import read_shards

CUT = '<p style="width: 60px; overflow: hidden; white-space: nowrap">Download the report</p>'


def statuses(result):
    return {screen.path: screen.status for screen in result.screens}


def test_a_folder_from_its_first_run_to_a_page_that_went(project, cli, tmp_path_factory, monkeypatch):
    page = '<script type="module" src="/foot.js"></script><p>Página {}</p>'
    foot = "document.body.insertAdjacentHTML('beforeend', '<p>Call {}</p>')"
    project.write({"index.html": page.format("one"), "a/b.html": page.format("two"), "foot.js": foot.format("Ann")})
    sizes = "--viewport", "400x300", "--viewport", "320x300"
    first = cli("site", "public", *sizes, "--json", "--expect", 'exists(text("Página"))')
    data = json.loads(first.stdout)
    assert (first.returncode, data["ok"]) == (1, False) and "4/4" in first.stderr
    assert [(s["target"], s["viewport"], s["ok"], s["status"], s["verify"]["ok"]) for s in data["screens"]] == [
        (f"public/{name}", [width, 300], False, "new", True)
        for name in ("index.html", "a/b.html")
        for width in (400, 320)
    ]
    assert not (project.folder / ".olhos" / "references").exists()
    assert len(project.review().approve_all().screens) == 4
    assert b"127.0.0.1" not in project.stored()

    # Another checkout, and another port.
    shutil.copytree(project.folder, elsewhere := tmp_path_factory.mktemp("other") / "checkout")
    with monkeypatch.context() as patch:
        patch.chdir(elsewhere)
        assert project.run(elsewhere / "public").exit_status == 0

    project.write({"foot.js": foot.format("Bob")})
    changed = cli("site", "public", "--report", "site.html")
    (row,) = [line for line in changed.stdout.splitlines() if "Bob" in line]
    assert row.split()[2] == "2" and [len(group.screens) for group in project.review().pending().open_groups] == [2]
    assert (project.folder / "site.html").read_text("utf-8").count("iVBORw0KGgo") == 4  # each PNG begins so

    project.write({"foot.js": foot.format("Ann")})
    assert project.survey("public", exclude="/a/*").gone == project.survey("public", limit=1).gone == []
    (project.folder / "public" / "a" / "b.html").unlink()
    went = project.run("public")
    assert [(s.target, s.status) for s in went.screens[1:]] == [("public/a/b.html", "gone")] * 2 and not went.ok
    assert project.review().approve_all().ok and project.survey("public").gone == []


def test_every_check_is_made_on_each_view_and_one_failure_stops_no_other(project, site):
    night = "<style>p + p { display: none } @media (prefers-color-scheme: dark) { p + p { display: block } }</style>"
    site.page(f'{night}<p>Shop</p><p>Night</p><p class="ad">Advert</p>', "/dark")
    site.page(f"<p>Shop</p>{CUT}", "/cut")
    site.page("<p>Shop</p><script>console.error('ads blocked'); fetch('/api?t=1'); pay()</script>", "/broken")
    project.configure(
        f"""source = {[f"{site.url}/{path}" for path in ("broken", "cut", "dark", "missing")]}
        skip = "drift"
        expect = 'exists(text("Shop"))'
        ignore_problems = "ads blocked"
        paths."/dark" = {{expect = ['exists(text("Night"))', 'absent(text("Advert"))'], mask = ".ad"}}"""
    )
    result = project.run()
    failing = [[job for job in ("verify", "audit", "health") if not s.to_dict()[job]["ok"]] for s in result.screens[:3]]
    assert failing == [["health"], ["audit"], ["verify"]]
    problems = sorted(problem["text"] for problem in result.screens[0].to_dict()["health"]["problems"])
    assert problems == ["GET /api?t=1 answered 404", "Uncaught ReferenceError: pay is not defined"]
    assert "HTTP 404" in result.screens[3].error and result.exit_status == 1
    result.write_report("site.html")

    at_night = project.run(dark=True, include=["/dark", "/missing"])
    assert [(screen.dark, screen.status) for screen in at_night.screens] == [(True, "passed"), (True, "error")]
    assert (at_night.ok, at_night.exit_status) == (False, 2)


def test_a_story_is_awaited_and_storybooks_error_page_is_no_story(project):
    frame = """<div class="sb-preparing-story"></div><h1 id="error-message"></h1><script>
        const render = { phase: "playing" }, fails = location.search.includes("bad");
        window.__STORYBOOK_PREVIEW__ = { currentRender: render };
        setTimeout(() => {
          document.querySelector("h1").textContent = fails ? "No theme" : "Played";
          document.body.className = fails ? "sb-show-errordisplay" : "sb-show-main";
          render.phase = "finished";
        }, 700)</script>"""
    project.write({"iframe.html": frame, "index.json": json.dumps({"entries": {"a--bad": {}, "a--good": {}}})})
    result = project.run("public", skip="drift", expect='exists(text("Played"))')
    assert statuses(result) == {"/a--bad": "error", "/a--good": "passed"} and "No theme" in result.screens[0].error


def test_shards_split_the_pages_and_their_review_says_what_is_missing(project, cli):
    project.write({"a.html": "<p>A</p>", "b.html": "<p>B</p>", "c.html": "<p>C</p><script>pay()</script>"})
    artifacts, seen = project.folder / "artifacts", []
    for number in (1, 2):
        assert ("shard 2/2" in "".join(read_shards(artifacts).problems)) == (number == 2)
        done = cli("site", "public", "--shard", f"{number}/2", "--json", "--home", f"job{number}")
        seen.append([screen["path"] for screen in json.loads(done.stdout)["screens"]])
        shutil.copytree(project.folder / f"job{number}" / "pending", artifacts / str(number))
    assert seen == [["/a.html", "/c.html"], ["/b.html"]]
    (problem,) = read_shards(artifacts).problems
    assert "/c.html" in problem and "pay is not defined" in problem
    assert len(project.review(artifacts).approve_all().screens) == 3
    assert statuses(project.run("public", shard="2/2")) == {"/b.html": "passed"}
    assert project.run("public", shard="4/4").exit_status == 2


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2", "a/b"])
def test_a_shard_is_a_part_of_a_whole(project, cli, shard):
    project.write({"a.html": "A"})
    assert "give 2/4" in cli("site", "public", "--shard", shard).stderr


def test_a_folders_server_gives_nothing_hidden_or_outside(project):
    project.write({"a.html": "A", ".env": "hidden", "sub/b.txt": "B"})
    (project.folder / "public" / "out.txt").symlink_to(project.folder / "pyproject.toml")
    with served(project.folder / "public") as origin, httpx.Client(base_url=origin, trust_env=False) as client:
        paths = "/a.html", "/.env", "/out.txt", "/sub/", "/%2e%2e/pyproject.toml"
        assert [client.get(path).status_code for path in paths] == [200, 404, 404, 404, 404]


def test_pytest_collects_one_test_to_a_screen_and_workers_share_one_crawl(pytester, site, monkeypatch):
    monkeypatch.delenv("OLHOS_HOME", raising=False)
    site.page('<a href="/a">Orders</a>')
    site.page("<p>Orders</p>", "/a")
    toml = f"[tool.pytest.ini_options]\n[tool.olhos.site]\nsource = '{site.url}'\nviewports = ['400x300', '320x300']"
    pytester.makepyprojecttoml(toml)

    def run(*arguments):
        unused = [f"-pno:{plugin}" for plugin in ("playwright", "anyio", "hypothesispytest")]
        return pytester.runpytest_subprocess(*unused, *arguments)

    run("-n", "2", "--olhos-update", "--olhos-report", "report.html").assert_outcomes(passed=4)
    assert [path for path, _ in site.requests].count("/a") == 3
    site.page("<p>Closed</p>")
    later = run("-k", "320 or gone")
    later.assert_outcomes(failed=2)
    later.stdout.fnmatch_lines(
        ["*Closed*", "FAILED pyproject.toml::/[[]320x300]*", "FAILED pyproject.toml::/a[[]gone]*"]
    )


def test_a_sweep_is_one_more_screen_whose_findings_can_be_accepted(project):
    project.write(
        {"a.html": f"<style>@media (width: 371px) {{ p {{ width: 60px }} }}</style>{CUT.replace('width: 60px;', '')}"}
    )
    options = {"widths": "360-380", "skip": "drift,text-size,text-spacing,reflow"}
    window, sweep = project.run("public", **options).screens
    assert window.ok and [found["widths"] for found in sweep.to_dict()["audit"]["findings"]] == [[371, 371]]
    project.review().approve_all()
    assert project.run("public", **options).ok
