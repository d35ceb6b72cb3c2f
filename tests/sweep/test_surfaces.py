import json
from dataclasses import replace

import pytest
from PIL import Image

import olhos
from olhos.report import annotate, section, write_report
from olhos.sweep import parse_widths

PAGE = """<style>@media (width: 611px) { p { height: 11px; overflow: hidden } }</style>
    <p>Free returns</p><div style="width: 604px; height: 30px; background: #ccc"></div>
    <input aria-label="Card number" value="4242 4242 4242 4242" style="margin-top: 9px">"""
SKIP = ["text-size", "text-spacing"]


@pytest.fixture(scope="module")
def sweep(shared_eyes, page_file):
    return shared_eyes.sweep(page_file(PAGE), "601-640", skip=SKIP)


@pytest.fixture
def eyes(tmp_path):
    with olhos.Eyes(tmp_path / "home") as eyes:
        yield eyes


@pytest.mark.parametrize("typed", ["320-1440", " 320 - 1440 ", "320–1440", "320px-1440PX", (320, 1440), [320, 1440]])
def test_a_range_is_read_as_people_type_it(typed):
    assert parse_widths(typed) == (320, 1440)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *((typed, "not a range") for typed in ("", "320", "320,768,1440", "-320", 320, (320.5, 400), (1, 2, 3))),
        ("1440-320", "as in 320-1440"),
        ("0-320", "out of range"),
        ((320, 100_000), "out of range"),
    ],
)
def test_a_bad_range_is_refused(shared_eyes, typed, words):
    with pytest.raises(olhos.OlhosError, match=words):
        shared_eyes.audit("missing.html", widths=typed)


def test_only_what_can_be_loaded_again_is_swept(shared_eyes, sweep):
    class LivePage:
        main_frame = None

    for still in (Image.new("RGB", (9, 9)), sweep.screen, sweep.screen.path):
        with pytest.raises(olhos.OlhosError, match="only one width"):
            shared_eyes.audit(still, widths=(320, 400))
    with pytest.raises(olhos.OlhosError, match="live page's state"):
        shared_eyes.audit(LivePage(), widths=(320, 400))


def test_the_command_gives_ranges_pictures_and_selectors(cli, page_file, tmp_path):
    command = ("audit", page_file(PAGE), "--widths", "601-640", "--skip", "overflow,text-size,text-spacing")
    done = cli(*command, "--json", "--report", "report.html")
    result = json.loads(done.stdout)
    (found,) = result["findings"]
    assert (done.returncode, result["widths"]) == (1, [601, 640])
    assert (found["kind"], found["widths"], found["selector"]) == ("clipped", [611, 611], "p")
    assert Image.open(found["picture"]).width == found["width"] == 611
    assert (tmp_path / "report.html").is_file()


def test_the_bar_lets_a_slight_range_pass(eyes, sweep):
    assert [found.severity for found in sweep.findings] == ["minor", "serious"]
    assert [found.widths for found in eyes.audit(sweep, fail_on="serious").failing] == [(611, 611)]
    assert eyes.audit(sweep, fail_on="critical").ok


def test_an_accepted_finding_fails_again_when_its_range_grows(eyes, sweep):
    assert eyes.audit(sweep, accept=True).ok and eyes.audit(sweep).ok
    slight, cut = sweep.findings
    grown = replace(sweep, findings=(slight, replace(cut, widths=(611, 640))))
    assert [found.widths for found in eyes.audit(grown).findings] == [(611, 640)]


def test_findings_wait_for_review_and_approving_accepts_them(eyes, sweep):
    assert not eyes.audit(sweep).ok
    eyes.review().approve_all()
    assert len(eyes.audit(sweep).accepted) == 2


def test_one_picture_shows_every_finding_and_no_secret(sweep):
    drawn = section(sweep)
    (first, *_), (second, *_) = (entry["boxes"] for entry in drawn["entries"])
    assert abs(first[1] - second[1]) > 100 and max(first[1], second[1]) < drawn["picture"]["height"]
    assert Image.open(annotate(sweep)).height == drawn["picture"]["height"]
    assert b"4242 4242" not in b"".join(path.read_bytes() for path in sweep.screen.path.parent.glob("*.jsonl"))


def test_the_report_draws_each_range_along_a_ruler(shared_eyes, sweep, tmp_path):
    screen = shared_eyes.capture(write_report([section(sweep)], tmp_path / "report.html"))
    lines = {region.label.rpartition(": ")[2]: region for region in screen.regions if region.label.endswith(" px")}
    assert set(lines) == {"601–602 px", "611 px"}
    track, bar = [part.box for part in screen.subtree(lines["611 px"]) if part.style.filled and not part.text][-2:]
    assert (bar.x - track.x) / track.width == pytest.approx(10 / 40, abs=0.01)


def test_a_sweep_that_a_limit_ends_early_is_no_pass(eyes, page_file, monkeypatch):
    monkeypatch.setattr("olhos.sweep.sweeper.MOST_CAPTURES", 2)
    sweep = eyes.sweep(page_file(PAGE), (605, 640), skip=SKIP)
    assert not sweep.findings and not sweep.ok
    for accept in (False, True):
        with pytest.raises(olhos.OlhosError, match="limit of captures"):
            eyes.audit(sweep, accept=accept)


def test_a_part_that_hides_at_some_widths_is_swept_where_it_shows(shared_eyes, page_file):
    page = page_file("""<style>@media (max-width: 610px) { aside { display: none } }
        @media (width: 620px) { p { height: 11px; overflow: hidden } }</style>
        <p>Outside</p><aside>Offer<p>Inside</p>Today</aside>""")
    (found,) = shared_eyes.sweep(page, (600, 640), skip=SKIP, within="aside").findings
    assert found.widths == (620, 620) and "Inside" in found.description
