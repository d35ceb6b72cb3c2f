"""Where a model's files come from: a folder, the Hugging Face cache, or a download on first use."""

import hashlib
import logging
import os
import re
import sys
from functools import cached_property
from pathlib import Path

from olhos.errors import OlhosError

DEFAULT_MODEL = "google/embeddinggemma-2"
DEFAULT_REVISION = "f9972ac22e696a105c482202646979e33e4b5a1e"
DEFAULT_DIMENSIONS = 768

# Repositories often hold the same weights again in other formats.
_WANTED = ["*.json", "*.safetensors", "*.jinja", "*.txt", "*.model"]
_UNWANTED = ["onnx/*", "openvino/*"]
_NEEDED_BY_DEFAULT = (
    "1_Pooling/config.json",
    "2_Normalize/config.json",
    "chat_template.jinja",
    "config.json",
    "config_sentence_transformers.json",
    "model.safetensors",
    "modules.json",
    "processor_config.json",
    "sentence_bert_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
_SAMPLES, _SAMPLE_BYTES = 256, 4096
_DEFAULT_DIGEST = "2a9616cf103ea643cb271ee2fe3d8f3d1281cc34"  # of a folder that holds the pinned revision


class HubModel:
    """A model named owner/name. The default is pinned; any other stays at the revision first downloaded."""

    def __init__(self, name: str) -> None:
        self.name = self.argument = name
        self._pinned = DEFAULT_REVISION if name == DEFAULT_MODEL else None

    @cached_property
    def revision(self) -> str:
        return self._pinned or self.folder().name

    def folder(self) -> Path:
        return self.downloaded() or self._download()

    def downloaded(self) -> Path | None:
        """The model's folder if all of it is on disk. This never touches the network."""
        from huggingface_hub import try_to_load_from_cache

        config = try_to_load_from_cache(self.name, "config.json", revision=self._pinned)
        if not isinstance(config, str):
            return None
        folder = Path(config).parent
        if self._pinned:
            return folder if all((folder / name).exists() for name in _NEEDED_BY_DEFAULT) else None
        # Only a finished download shows that no file of an unknown model is missing.
        return folder if _receipt(folder).exists() else None

    def _download(self) -> Path:
        from huggingface_hub import snapshot_download

        size = " (1.5 GB)" if self._pinned else ""
        print(f"Downloading the model {self.name}{size}; this happens once.", file=sys.stderr)
        # The hub's client retries a failure five times, and would bury our one sentence under two lines for each.
        retries = logging.getLogger("huggingface_hub.utils._http")
        level = retries.level
        retries.setLevel(logging.ERROR)
        try:
            folder = Path(
                snapshot_download(self.name, revision=self._pinned, allow_patterns=_WANTED, ignore_patterns=_UNWANTED)
            )
            if not self._pinned:
                _receipt(folder).touch()
        except Exception as error:  # the hub's client raises from its own, its HTTP library's and the OS's families
            raise self._unreachable(_cause(error)) from error
        finally:
            retries.setLevel(level)
        if not self.downloaded():
            raise self._unreachable("some of its files are missing")
        return folder

    def _unreachable(self, cause: str) -> OlhosError:
        return OlhosError(
            f"Cannot download the model {self.name} ({cause}): check its name and the connection to huggingface.co, "
            "or give --model a folder that holds it."
        )


def _cause(error: BaseException) -> str:
    """The status or the system's words, which the hub's client wraps in errors of its own."""
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"HTTP {status}"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    inner = error.__cause__ or error.__context__
    return _cause(inner) if inner else type(error).__name__


def _receipt(snapshot: Path) -> Path:
    return snapshot.parent.parent / f".olhos-{snapshot.name}"


class FolderModel:
    """A model in a folder, known by its contents: it can be moved, and a copy of the default model is that model."""

    def __init__(self, path: Path) -> None:
        if not (path / "config.json").is_file() and not (path / "modules.json").is_file():
            raise OlhosError(
                f"There is no model in {path}: give --model the folder that holds config.json, "
                f"or a name such as {DEFAULT_MODEL}."
            )
        self._path = path.absolute()
        self.argument = str(self._path)

    @property
    def name(self) -> str:
        return DEFAULT_MODEL if self._digest == _DEFAULT_DIGEST else "folder"

    @property
    def revision(self) -> str:
        return DEFAULT_REVISION if self._digest == _DEFAULT_DIGEST else self._digest

    @cached_property
    def _digest(self) -> str:
        """A digest of the files. Large ones are sampled: reading 1.5 GB would cost more than a cached check."""
        digest = hashlib.sha256()
        found = {path for pattern in (*_WANTED, "*.bin") for path in self._path.rglob(pattern)}
        for name, path in sorted((path.relative_to(self._path).as_posix(), path) for path in found):
            if name.startswith(".") or "/." in name:
                continue
            try:
                size = path.stat().st_size
                digest.update(f"{name} {size} ".encode())
                with path.open("rb") as file:
                    for start in range(0, size, max(_SAMPLE_BYTES, size // _SAMPLES)):
                        file.seek(start)
                        digest.update(file.read(_SAMPLE_BYTES))
            except OSError as error:
                raise OlhosError(f"Cannot read {path} ({error.strerror}): copy the model's folder again.") from error
        return digest.hexdigest()[:40]

    def folder(self) -> Path:
        return self._path

    def downloaded(self) -> Path:
        return self._path


def find_source(model: str | os.PathLike[str] | None) -> HubModel | FolderModel:
    if not model:
        return HubModel(DEFAULT_MODEL)
    path = Path(model).expanduser()
    if isinstance(model, str) and not path.is_dir() and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model, re.ASCII):
        return HubModel(model)
    return FolderModel(path)
