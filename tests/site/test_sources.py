"""Listing a site's pages, which needs no browser unless it is a crawl."""

import gzip
import json

import pytest

from olhos import OlhosError
from olhos.report import write_report
from olhos.site.links import DOWNLOAD, LOG_OUT, avoided
from olhos.site.pages import matches

XMLNS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://images.test/"'
STORIES = {"v": 5, "entries": {"tag--red": {"type": "story"}, "tag--docs": {"type": "docs"}}}


def sitemap(*urls, root="urlset", entry="url"):
    picture = "<image:image><image:loc>http://images.test/a</image:loc></image:image>"
    entries = "".join(f"<{entry}>{picture}<loc>\n {url} </loc></{entry}>" for url in urls)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} {XMLNS}>{entries}</{root}>'.encode()


def index(*urls):
    return sitemap(*urls, root="sitemapindex", entry="sitemap")


def offer(site, path, content, kind="application/xml"):
    return site.page(lambda request: request.answer(content, headers={"Content-Type": kind}), path)


def test_an_index_joins_its_sitemaps_packed_or_not_and_may_list_itself(project, site):
    offer(site, "/one.xml", sitemap(f"{site.url}/a?x=1&amp;y=2", f"{site.url}/caf%C3%A9", f"{site.url}/guide.pdf"))
    offer(site, "/two.gz", gzip.compress(sitemap(f"{site.url}/b", f"{site.url}/café#top")), "application/gzip")
    url = offer(site, "/all", index(f"{site.url}/one.xml", f"{site.url}/two.gz", f"{site.url}/all"))
    survey = project.survey(url)
    assert [page.path for page in survey.pages] == ["/a?x=1&y=2", "/b", "/café"]
    assert "guide.pdf" in survey.notes[0]


def test_a_served_sitemap_speaks_for_its_own_origin_alone(project, site, make_site):
    other = make_site()
    offer(site, "/part.xml", sitemap(f"{other.url}/a"))
    built_for_another = project.survey(offer(site, "/sitemap.xml", index(f"{other.url}/part.xml")))
    assert [page.target for page in built_for_another.pages] == [f"{site.url}/a"]
    mixed = project.survey(offer(site, "/sitemap.xml", sitemap(f"{site.url}/a", f"{other.url}/b")))
    assert [page.target for page in mixed.pages] == [f"{site.url}/a"] and "another origin" in mixed.notes[0]
    site.page(lambda request: request.answer(status=302, headers={"Location": f"{other.url}/x"}), "/sitemap.xml")
    with pytest.raises(OlhosError, match="another origin"):
        project.survey(f"{site.url}/sitemap.xml")
    assert other.requests == []


PLAIN = sitemap("http://shop.test/a")
SAVED = {
    "byte-order mark and blank lines": b"\xef\xbb\xbf\r\n\r\n" + PLAIN.replace(b"\n", b"\r\n"),
    "UTF-16": PLAIN.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
    "no namespace": b"<urlset><url><loc><![CDATA[http://shop.test/a]]></loc></url></urlset>",
    "packed": gzip.compress(PLAIN),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_sitemap_reads_the_same_however_it_was_saved(project, content):
    (project.folder / "pages").write_bytes(content)
    assert project.paths("pages") == ["/a"]


UNREADABLE = {
    "not valid XML": PLAIN[:-5],
    "cannot be unpacked": gzip.compress(PLAIN)[:-20],
    "has no page": sitemap(),
    "has no <loc>": b"<urlset><url><lastmod>2024</lastmod></url></urlset>",
    "not an http or https URL": sitemap("file:///pages/a.html"),
    "declares entities": b'<!DOCTYPE x [<!ENTITY a "b">]><urlset/>',
    "is not a sitemap": b"<rss/>",
    "more than 50 MB": gzip.compress(b" " * (51 << 20), 1),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_sitemap_that_cannot_be_read_says_why(project, cause):
    (project.folder / "map.xml").write_bytes(UNREADABLE[cause])
    with pytest.raises(OlhosError, match=cause):
        project.survey("map.xml")


def test_an_index_with_a_missing_sitemap_is_an_error_and_no_smaller_site(project, site):
    offer(site, "/one.xml", sitemap(f"{site.url}/a"))
    with pytest.raises(OlhosError, match=r"two.xml answered with HTTP 404"):
        project.survey(offer(site, "/sitemap.xml", index(f"{site.url}/one.xml", f"{site.url}/two.xml")))


def test_audit_and_verify_send_a_sitemap_to_site(cli, site, tmp_path):
    (tmp_path / "pages.xml").write_bytes(PLAIN)
    for command in (("audit", f"{site.url}/sitemap.xml.gz"), ("audit", "pages.xml"), ("verify", "pages.xml", "a link")):
        done = cli(*command)
        assert done.returncode == 2 and "`olhos site`" in done.stderr
    assert "`olhos site`" in cli("audit", offer(site, "/feed", PLAIN)).stderr


def test_a_list_takes_comments_bare_hosts_and_files_beside_it(project):
    project.write({"a.html": "A"}, under="lists")
    text = "\ufeff# ours\r\nhttp://ann:hunter22@shop.test/b\r\n\r\n localhost:3000 \r\na.html\r\nlocalhost:3000/"
    (file := project.folder / "lists" / "urls.txt").write_text(text, "utf-8")
    assert project.paths(file) == ["http://localhost:3000/", "http://shop.test/b", "lists/a.html"]
    file.write_text("http://shop.test\n/about")
    with pytest.raises(OlhosError, match=r"Line 2 of lists/urls.txt"):
        project.survey(file)


def test_a_folder_gives_its_html_but_nothing_hidden(project):
    names = "index.html", "a b/index.html", "myindex.html", "B.HTM", ".git/x.html", "node_modules/y.html", "s.css"
    project.write(dict.fromkeys(names, "Text"))
    write_report([], "public/report.html")
    assert project.paths("public") == ["/", "/B.HTM", "/a b/", "/myindex.html"]
    (project.folder / "empty").mkdir()
    with pytest.raises(OlhosError, match="has no HTML file"):
        project.survey("empty")


def test_a_storybook_is_known_as_a_folder_and_at_any_of_its_addresses(project, serve):
    project.write({"index.json": json.dumps(STORIES), "iframe.html": "Story", "index.html": "<div id=root></div>"})
    root = serve(project.folder)
    for source in ("public", *(f"{root}/public{end}" for end in ("", "/?path=/story/tag--red", "/index.json"))):
        (page,) = project.survey(source).pages
        assert page.path == "/tag--red" and page.target.endswith("public/iframe.html?id=tag--red&viewMode=story")


@pytest.mark.parametrize(
    ("pattern", "matching", "others"),
    [
        ("/docs/*", ["/docs/", "/docs", "/docs/a/b?c", "http://shop.test/docs/a"], ["/docs2", "/en/docs/a"]),
        ("/", ["/", "/index.html", "/?page=2"], ["/a", "/a/"]),
        ("about/index.html", ["/about/"], ["/about/us"]),
        ("*?page=*", ["/a?page=2"], ["/a/page=2"]),
        ("/[id]", ["/[id]"], ["/i"]),
        ("/caf%C3%A9", ["/café"], ["/cafe"]),
        ("http://shop.test/*", ["http://shop.test/a"], ["http://shop.test.example/a", "/a"]),
    ],
)
def test_patterns(pattern, matching, others):
    assert [path for path in (*matching, *others) if matches(pattern, path)] == matching


ADDRESSES = {
    LOG_OUT: [
        "/logout",
        "/users/sign_out",
        "/Account/LogOff.aspx",
        "/wp-login.php?action=logout",
        "/#/sair",
        "/j_spring_security_logout",
        "/account/logout-all-devices",
    ],
    DOWNLOAD: ["/a.PDF", "/b.tar.gz?v=2"],
    "": [
        "/blog/how-to-log-out",
        "/catalog-outlet",
        "/como-sair-das-dividas",
        "/design-office",
        "/v1.2",
        "/node.js",
        "/downloads",
    ],
}


@pytest.mark.parametrize("why", ADDRESSES)
def test_log_outs_and_downloads_are_told_from_their_lookalikes(why):
    assert {avoided(f"http://shop.test{path}") for path in ADDRESSES[why]} == {why}


SLIPS = {
    "maks = ['.a']": '"maks" under .tool.olhos.site. is not a setting: use mask',
    "[tool.olhos.site.paths.'/a']\nlimit = 3": '"limit" for the path "/a" is not a setting',
    "limit = 0": "whole number above 0",
    "full_page = 'yes'": "true or false",
    "mask = [3]": "array of strings",
    "viewports = [390]": "not a size",
    "schemes = ['sepia']": "light or dark",
    "skip = ['contrats']": "no rule 'contrats'",
    "fail_on = 'high'": "critical",
    "expect = ['count(row(']": "never closed",
    "auth = 'hunter22'": "a user and a password",
    "headers = {Key = '${OLHOS_TEST_UNSET}'}": "variable OLHOS_TEST_UNSET",
    "storage_state = 'none.json'": "cannot be read",
    "login = {url = '/in'}": "what to fill",
    "paths = {'/a' = 'x'}": "not a table",
}


@pytest.mark.parametrize("toml", SLIPS)
def test_a_slip_in_the_configuration_is_named_before_any_page_is_opened(project, toml):
    project.write({"index.html": "Home"})
    project.configure(toml)
    with pytest.raises(OlhosError, match=SLIPS[toml]) as raised:
        project.survey("public")
    assert "hunter22" not in str(raised.value)


def test_a_pattern_that_matches_nothing_is_named_and_fails_if_it_asks_for_something(project):
    project.write({"index.html": "Home"})
    project.configure("exclude = '/old/*'\npaths = {'/a' = {mask = '.ad'}, '/b' = {expect = 'a link'}}")
    survey = project.survey("public", include=["/", "/c"], limit=1)
    assert [[path for path in ("/old/*", "/a", "/b", "/c") if f'"{path}"' in "".join(told)] for told in
            (survey.notes, survey.problems)] == [["/old/*", "/a"], ["/b", "/c"]]  # fmt: skip
    assert project.survey("public", exclude="*").problems


def test_a_limit_is_no_silent_pass(project):
    project.write({"a.html": "A", "b.html": "B"})
    assert not project.survey("public", limit=2).problems
    assert "limit of 1 page, with at least 1 more unchecked (/b.html)" in project.survey("public", limit=1).problems[0]


def test_addresses_that_differ_in_a_secret_alone_are_each_checked(project):
    urls = [f"http://shop.test/?token={token}" for token in ("a1", "b2", "a1")]
    assert project.paths(urls) == ["http://shop.test/?token=***", "http://shop.test/?token=*** (2)"]
