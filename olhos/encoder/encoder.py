"""The Encoder: a vector comes from the cache, else from the warm process, else from a model loaded here."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from olhos.encoder.cache import VectorCache
from olhos.encoder.client import Client, socket_path
from olhos.encoder.fingerprint import Fingerprint
from olhos.encoder.hardware import check_device, choose_precision
from olhos.encoder.job import ImageJob, Job, TextJob, Vectors
from olhos.encoder.loading import quick_start
from olhos.encoder.source import DEFAULT_DIMENSIONS, DEFAULT_MODEL, find_source
from olhos.errors import OlhosError
from olhos.settings import Settings

if TYPE_CHECKING:
    from PIL.Image import Image

    from olhos.encoder.model import Model

MAX_IMAGE_TOKENS = 1120

_MAX_TEXT_CHARACTERS = 8192  # far past the tokens that the model is given, so it only spares the tokenizer
_TEXTS_PER_JOB = 128  # an interrupted run keeps what it has done, and other callers of the server get their turn


class Encoder:
    """Unit vectors in float32, one row for each input. Threads may share it."""

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        device: str | None = None,
        precision: str | None = None,
        warm: bool | None = False,
    ) -> None:
        self.source = find_source(model)
        self._device = check_device(device)
        self._precision = choose_precision(precision)
        self._warm = bool(warm)
        self._settings = Settings()
        self.cache = VectorCache.from_settings(self._settings)
        self._model: Model | None = None
        self._lock = threading.RLock()

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(self.source.name, self.source.revision, self._precision)

    @cached_property
    def server(self) -> Client:
        return Client(socket_path(self._settings, self.fingerprint), self.fingerprint)

    def queries(self, texts: Iterable[str]) -> Vectors:
        """Vectors of what is looked for: expectations and their subjects."""
        return self._texts("query", texts)

    def documents(self, texts: Iterable[str]) -> Vectors:
        """Vectors of what is looked through: the descriptions of regions."""
        return self._texts("document", texts)

    def images(self, images: Iterable[Image], tokens: int = 280) -> Vectors:
        """Each image is scaled, up or down, to at most `tokens` squares of 48 pixels."""
        if not 1 <= tokens <= MAX_IMAGE_TOKENS:
            raise OlhosError(f"An image cannot take {tokens} tokens: give a budget from 1 to {MAX_IMAGE_TOKENS}.")
        rows = []
        for image in images:
            if not image.width or not image.height:
                raise OlhosError("An image with no pixels has no vector: give one of at least 1x1.")
            job = ImageJob(image if image.mode == "RGB" else image.convert("RGB"), int(tokens))
            (key,) = self._keys(job)
            with self._lock:
                rows.append((self.cache.get([key]) or self.cache.add({key: self.compute(job)[0]}))[key])
        return self._stacked(rows)

    def _texts(self, role: Literal["query", "document"], texts: Iterable[str]) -> Vectors:
        # Pages can hold lone surrogates, which neither UTF-8 nor the tokenizer takes.
        clean = [text[:_MAX_TEXT_CHARACTERS].encode(errors="replace").decode() for text in texts]
        keys = self._keys(TextJob(role, clean))
        by_key = dict(zip(keys, clean, strict=True))
        with self._lock:
            found = self.cache.get(list(by_key))
            missing = [key for key in by_key if key not in found]
            for start in range(0, len(missing), _TEXTS_PER_JOB):
                some = missing[start : start + _TEXTS_PER_JOB]
                vectors = self.compute(TextJob(role, [by_key[key] for key in some]))
                found |= self.cache.add(dict(zip(some, vectors, strict=True)))
        return self._stacked([found[key] for key in keys])

    def _keys(self, job: Job) -> list[bytes]:
        model = bytes.fromhex(self.fingerprint.key())
        return [model + digest for digest in job.digests()]

    def _stacked(self, rows: list[Vectors]) -> Vectors:
        if rows:
            return np.stack(rows, dtype=np.float32)
        width = DEFAULT_DIMENSIONS if self.source.name == DEFAULT_MODEL else self.queries([""]).shape[1]
        return np.empty((0, width), np.float32)

    def compute(self, job: Job) -> Vectors:
        """Run the model, whatever the cache holds."""
        with self._lock:
            vectors = self.server.encode(job)
            if vectors is None and self._warm and not self._model:
                self.source.folder()  # a download shows its progress, and its errors, here
                flags = ["--model", self.source.argument, "--precision", self._precision]
                self.server.start([*flags, "--device", self._device] if self._device else flags)
                vectors = self.server.encode(job)
            return self.load().encode(job) if vectors is None else vectors

    def place(self) -> str:
        """Where the model runs, in words."""
        if self._model:
            return f"in this process, on {self._model.device}"
        status = self.server.status()
        return f"in olhos serve, process {status['pid']}" if status else "in olhos serve"

    def load(self) -> Model:
        """The model in this process."""
        with self._lock:
            if not self._model:
                folder = self.source.folder()
                with quick_start():
                    from olhos.encoder.model import Model

                    self._model = Model(folder, self._device, self._precision)
            return self._model

    def close(self) -> None:
        with self._lock:
            self._model = None
            self.cache.close()
