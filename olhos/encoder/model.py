"""The model in this process. Importing this module imports torch, which takes seconds."""

from __future__ import annotations

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL.Image import Image
from sentence_transformers import SentenceTransformer
from transformers.utils import logging as transformers_logging

from olhos.encoder.fingerprint import DOCUMENT_PROMPT, QUERY_PROMPT
from olhos.encoder.gemma import Gemma
from olhos.encoder.job import Job, TextJob, Vectors
from olhos.errors import OlhosError

MAX_TEXT_TOKENS = 512
_KNOWN_TRANSFORMERS = "5.27.1"


class Model:
    def __init__(self, folder: Path, device: str | None, precision: str) -> None:
        self.device = _choose_device(device)
        self._towers: Gemma | _AnyModel
        bars = transformers_logging.is_progress_bar_enabled()
        transformers_logging.disable_progress_bar()
        try:
            config = json.loads(path.read_bytes()) if (path := folder / "config.json").exists() else {}
            if config.get("model_type") == "embedding_gemma2":
                # Loaded in the type that they are stored in, the weights are mapped from the file and not copied.
                loaded = self._load(folder, config.get("dtype") or "auto", audio_config=None)
                self._towers = Gemma(loaded, getattr(torch, precision))
            else:
                loaded = self._load(folder, getattr(torch, precision))
                self._towers = _AnyModel(loaded)
        except Exception as error:  # each library that reads one of the files has errors of its own
            cause = str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
            raise OlhosError(
                f"Cannot load the model in {folder} ({cause}): "
                "download it again, or give --model one that sentence-transformers can load."
            ) from error
        finally:
            if bars:
                transformers_logging.enable_progress_bar()
        prompts = loaded.prompts
        self._prompts = {
            "query": prompts.get(QUERY_PROMPT) or prompts.get("query") or "",
            "document": prompts.get(DOCUMENT_PROMPT) or prompts.get("document") or "",
        }

    def _load(self, folder: Path, dtype: Any, **config: Any) -> Any:
        # By default transformers may fetch compiled kernels from the Hugging Face Hub, and run them.
        options = {"dtype": dtype, "use_kernels": False}
        loaded = SentenceTransformer(
            str(folder), device=self.device, local_files_only=True, config_kwargs=config, model_kwargs=options
        )
        loaded.max_seq_length = min(loaded.max_seq_length or MAX_TEXT_TOKENS, MAX_TEXT_TOKENS)
        return loaded.eval()

    def encode(self, job: Job) -> Vectors:
        try:
            with torch.inference_mode():
                if isinstance(job, TextJob):
                    vectors = self._towers.texts(list(job.texts), self._prompts[job.role])
                else:
                    vectors = self._towers.image(job.image, job.tokens)
        except (AttributeError, TypeError, KeyError) as error:  # Gemma reaches below the public interface
            raise OlhosError(
                f"The model does not run with transformers {version('transformers')} ({error}): "
                f"install transformers=={_KNOWN_TRANSFORMERS}, or upgrade olhos."
            ) from error
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths) & (lengths > 0)).all():
            raise OlhosError("The model gave a vector that is zero or not a number: try --precision float32.")
        return np.asarray(vectors / lengths, np.float32)


class _AnyModel:
    """Any other model that sentence-transformers loads, used plainly. Its images take its own fixed budget."""

    def __init__(self, loaded: Any) -> None:
        self._loaded = loaded

    def texts(self, texts: list[str], prompt: str) -> Vectors:
        return np.asarray(self._loaded.encode(texts, prompt=prompt, show_progress_bar=False), np.float32)

    def image(self, image: Image, tokens: int) -> Vectors:
        if not self._loaded.supports("image"):
            raise OlhosError("This check needs a model that reads images, and this one reads text: leave out --model.")
        return np.asarray(self._loaded.encode([image], show_progress_bar=False), np.float32)


def _choose_device(asked: str | None) -> str:
    present = {"cuda": torch.cuda.is_available, "mps": torch.backends.mps.is_available, "cpu": lambda: True}
    if not asked:
        return next(name for name, is_present in present.items() if is_present())
    if not present[asked.partition(":")[0]]():
        raise OlhosError(f"torch finds no {asked} device here: use --device cpu, or install a torch built for it.")
    return asked
