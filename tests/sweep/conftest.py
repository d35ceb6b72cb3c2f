import itertools

import pytest

HEAD = '<!doctype html><meta charset="utf-8"><body style="margin: 0; font: 16px/20px sans-serif">'


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("swept"), itertools.count()

    def page_file(html):
        (path := folder / f"{next(numbers)}.html").write_text(HEAD + html, "utf-8")
        return path

    return page_file
