"""The real model, against plain sentence-transformers."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from olhos import OlhosError
from olhos.encoder import Encoder
from olhos.encoder.job import ImageJob, TextJob

TEXTS = ["Sign in", "", "  padded  ", "Ação não concluída: R$ 40.000,00", "第一章 🙂", "line one\nline two"]


def picture(size, colour="white", text="Sign in"):
    image = Image.new("RGB", size, colour)
    ImageDraw.Draw(image).text((8, 8), text, fill="navy", font_size=size[1] // 4)
    return image


def test_vectors_are_those_of_plain_sentence_transformers(encoder):
    from sentence_transformers import SentenceTransformer

    plain = SentenceTransformer(
        str(encoder.source.folder()),
        device="cpu",
        config_kwargs={"audio_config": None},
        model_kwargs={"dtype": "float32"},
    )
    image = picture((1280, 800))
    expected_image = plain.encode([image], processing_kwargs={"image": {"max_soft_tokens": 70}})

    assert encoder.queries(TEXTS) == pytest.approx(plain.encode(TEXTS, prompt_name="SearchQuery"), abs=1e-5)
    assert encoder.documents(TEXTS) == pytest.approx(plain.encode(TEXTS, prompt_name="Document"), abs=1e-5)
    assert encoder.images([image], tokens=70) == pytest.approx(expected_image, abs=1e-5)


def test_a_vector_does_not_depend_on_its_batch(model):
    choose = random.Random(7)
    words = ["total", "Save", "password", "42", "order", "failed"]
    texts = [" ".join(choose.choices(words, k=choose.randint(1, 20))) for _ in range(30)]

    together = model.encode(TextJob("document", texts))

    for index in (0, 13, 29):
        assert model.encode(TextJob("document", [texts[index]]))[0] == pytest.approx(together[index], abs=1e-5)


def test_bfloat16_gives_the_same_scores(model):
    halved = Encoder(device="cpu", precision="bfloat16").load()
    jobs = TextJob("query", ["a login form"]), TextJob("document", ["Sign in"]), ImageJob(picture((200, 80)), 2)

    exact, rounded = (np.concatenate([each.encode(job) for job in jobs]) for each in (model, halved))

    assert not np.array_equal(exact, rounded)
    assert rounded @ rounded.T == pytest.approx(exact @ exact.T, abs=0.003)


def test_a_small_budget_still_sees_the_crop(encoder):
    crops = encoder.images([Image.new("RGB", (60, 60), colour) for colour in ("red", "blue")], tokens=4)
    scores = crops @ encoder.queries(["the colour red", "the colour blue"]).T
    assert scores.argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize(("mode", "size"), [("RGB", (1, 1)), ("RGBA", (3000, 2)), ("L", (1, 900)), ("P", (50, 47))])
def test_an_image_of_any_shape_has_a_vector(encoder, mode, size):
    vectors = encoder.images([Image.new(mode, size)], tokens=2)
    assert (vectors.shape, vectors.dtype) == ((1, 768), np.float32)
    assert np.linalg.norm(vectors) == pytest.approx(1)


def test_control_tokens_on_a_page_are_read_as_text(encoder):
    text, shown, spelled, other = encoder.documents(["Total", "<pad>", "< pad >", "half a pair \ud83d"])
    (control,) = encoder._model._towers._processor.tokenizer("<pad>", add_special_tokens=False)["input_ids"]
    assert control not in encoder._model._towers.tokenize(["<pad>"])[0]
    assert shown @ spelled > shown @ text
    assert np.linalg.norm(other) == pytest.approx(1)


def test_a_long_text_is_cut(model):
    (tokens,) = model._towers.tokenize(["word " * 2000])
    assert len(tokens) == 512


def test_no_kernel_is_fetched_for_the_model(model):
    assert model._towers._model.use_kernels is False


def test_a_transformers_whose_insides_moved_is_named(model, monkeypatch):
    monkeypatch.setattr(model._towers, "_processor", object())
    with pytest.raises(OlhosError, match=r"does not run with transformers \d.*install transformers=="):
        model.encode(TextJob("query", ["a login form"]))
