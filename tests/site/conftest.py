import pytest

import olhos

HEAD = '<!doctype html><body style="font: 16px sans-serif">'


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.configure("")

    def configure(self, toml):
        (self.folder / "pyproject.toml").write_text(f"[tool.olhos]\nviewport = '400x300'\n[tool.olhos.site]\n{toml}")

    def write(self, files, under="public"):
        for name, text in files.items():
            (path := self.folder / under / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(HEAD * name.endswith(".html") + text, "utf-8")

    def run(self, source=None, **options):
        with olhos.Eyes() as eyes:
            return eyes.site(source, **{"tabs": 2, **options})

    def survey(self, source=None, **options):
        with olhos.Eyes() as eyes, eyes.open_site(source, **options) as site:
            return site.survey()

    def paths(self, source=None, **options):
        return [page.path for page in self.survey(source, **options).pages]

    def review(self, folder=None):
        return olhos.Eyes().review(folder)

    def stored(self):
        return b"".join(path.read_bytes() + bytes(path) for path in self.folder.glob(".olhos/**/*") if path.is_file())


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OLHOS_HOME", raising=False)
    return Project(tmp_path)
