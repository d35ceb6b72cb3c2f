import json
import tempfile
from pathlib import Path

import pytest

from olhos.encoder import Encoder


@pytest.fixture(autouse=True)
def own_folders(monkeypatch):
    """A cache and a socket of the test's own, on a path short enough for a socket."""
    with tempfile.TemporaryDirectory(prefix="olhos-", dir="/tmp") as folder:
        monkeypatch.setenv("OLHOS_CACHE", f"{folder}/cache")
        monkeypatch.setenv("OLHOS_SOCKET", f"{folder}/run/serve.sock")
        for name in ("MODEL", "DEVICE", "PRECISION", "WARM", "CACHE_MB"):
            monkeypatch.delenv(f"OLHOS_{name}", raising=False)
        yield Path(folder)


@pytest.fixture(scope="session")
def model():
    """The real model, loaded once."""
    return Encoder(device="cpu", precision="float32").load()


@pytest.fixture
def encoder(model):
    """A float32 Encoder with an empty cache, which is spared the loading."""
    encoder = Encoder(device="cpu", precision="float32")
    encoder._model = model
    yield encoder
    encoder.close()


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The folder of a text model of another family, with random weights."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-model")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "sign", "in", "out", "total"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder)
    assert json.loads((folder / "config.json").read_text())["model_type"] == "bert"
    return folder
