from pathlib import Path

from olhos.store.files import write_atomically


def test_a_file_that_another_process_holds_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def as_on_windows(scratch, path):
        if refusals:
            raise refusals.pop()
        return replace(scratch, path)

    (file := tmp_path / "reference.json").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_atomically(file, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
