"""EmbeddingGemma 2 with no work spent on padding, and with its weights left in their file.

The vectors are those of SentenceTransformer.encode, which the tests hold them to.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from PIL.Image import Image
from torch.nn import functional

from olhos.encoder.job import Vectors
from olhos.errors import OlhosError

_TOKENS_PER_PASS = 256


class Gemma:
    def __init__(self, loaded: Any, precision: Any) -> None:
        self._loaded = loaded
        transformer, *self._pooling = loaded
        self._model, self._processor = transformer.model, transformer.processor
        _compute_from_stored_weights(self._model, precision)

    def tokenize(self, texts: list[str]) -> list[list[int]]:
        # Special tokens are split, so that a page that shows "<|image|>" is read as text.
        tokenizer, limit = self._processor.tokenizer, self._loaded.max_seq_length
        return list(tokenizer(texts, truncation=True, max_length=limit, split_special_tokens=True)["input_ids"])

    def texts(self, texts: list[str], prompt: str) -> Vectors:
        vectors = []
        for group in _groups(self.tokenize([prompt + text for text in texts])):
            joined = [token for sequence in group for token in sequence]
            vectors.append(self._read(self._embed(joined), [len(sequence) for sequence in group]))
        return np.concatenate(vectors)

    def image(self, image: Image, tokens: int) -> Vectors:
        """The processor would pad the patches to the budget, and refuse a budget under 70; its steps do neither."""
        if self._model.vision_tower is None:
            raise OlhosError("This check needs a model that reads images, and this one reads text: leave out --model.")
        steps, config = self._processor.image_processor, self._model.config
        side, pooled = steps.patch_size, steps.pooling_kernel_size
        pixels = torch.from_numpy(np.array(image)).permute(2, 0, 1)
        pixels = steps.aspect_ratio_preserving_resize(pixels, side, tokens * pooled**2, pooled, steps.resample)
        pixels = steps.rescale_and_normalize(
            pixels, steps.do_rescale, steps.rescale_factor, steps.do_normalize, steps.image_mean, steps.image_std
        )
        rows, columns = (torch.arange(length // side) for length in pixels.shape[1:])
        places = torch.cartesian_prod(rows, columns).flip(1)
        patches = pixels.unfold(1, side, side).unfold(2, side, side).permute(1, 2, 3, 4, 0).flatten(2).flatten(0, 1)
        device = self._loaded.device
        (seen,) = self._model.get_image_features(patches[None].to(device), places[None].to(device)).pooler_output
        text = config.text_config
        opening = self._embed([text.bos_token_id, config.boi_token_id])
        closing = self._embed([config.eoi_token_id, text.eos_token_id])
        sequence = torch.cat([opening, seen, closing])
        return self._read(sequence, [len(sequence)])

    def _embed(self, tokens: list[int]) -> Any:
        table = self._model.language_model.embed_tokens
        return table.weight[torch.tensor(tokens, device=self._loaded.device)].float() * table.scalar_embed_scale

    def _read(self, embedded: Any, lengths: list[int]) -> Vectors:
        """One pass over sequences laid end to end, in which each sees only itself and counts places from zero."""
        device = self._loaded.device
        places = torch.cat([torch.arange(length) for length in lengths]).to(device)
        owners = torch.repeat_interleave(torch.tensor(lengths)).to(device)
        own = (owners[:, None] == owners)[None, None]
        near = (places[:, None] - places).abs() <= self._model.config.text_config.sliding_window
        hidden = self._model.language_model(
            inputs_embeds=embedded[None],
            position_ids=places[None],
            attention_mask={"full_attention": own, "sliding_attention": own & near},
        ).last_hidden_state[0]
        features = {
            "token_embeddings": torch.nn.utils.rnn.pad_sequence(hidden.split(lengths), batch_first=True),
            "attention_mask": (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).long().to(device),
        }
        for module in self._pooling:
            features = module(features)
        return np.asarray(features["sentence_embedding"].cpu().numpy(), np.float32)


def _groups(sequences: Sequence[list[int]]) -> Iterator[list[list[int]]]:
    """Runs of about equal size: a pass has a fixed cost, and its attention grows with the square of its length."""
    total = sum(map(len, sequences))
    share = total / max(1, round(total / _TOKENS_PER_PASS))
    group: list[list[int]] = []
    size = 0
    for sequence in sequences:
        group.append(sequence)
        if (size := size + len(sequence)) >= share:
            yield group
            group, size = [], 0
    if group:
        yield group


def _compute_from_stored_weights(model: Any, precision: Any) -> None:
    """Multiply in `precision` and do all else in float32, widening each matrix only for the moment of its use.

    The weights then stay mapped from their file: processes share them, and the vision tower is read from disk only
    when an image needs it. A float32 copy would add 1.8 GB to each process.
    """
    for module in model.modules():
        if isinstance(module, torch.nn.Linear):
            module.forward = functools.partial(_multiply, module, precision)
    if model.vision_tower is not None:
        # The tower rounds the pixels to this layer's type.
        model.vision_tower.patch_embedder.float()


def _multiply(layer: Any, precision: Any, inputs: Any) -> Any:
    product = functional.linear(inputs.to(precision), layer.weight.to(precision)).float()
    return product if layer.bias is None else product + layer.bias
