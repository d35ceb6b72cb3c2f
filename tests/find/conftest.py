import io
import zlib
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from PIL import Image

import olhos
from olhos.encoder.fingerprint import Fingerprint


class WordEncoder:
    """Stands in for the model where the bookkeeping is under test: texts that share words are near."""

    def __init__(self, precision="float32"):
        self.fingerprint = Fingerprint("words", "1", precision)
        self.pictures = 0

    def queries(self, texts):
        rows = [sum(self._vector(word.encode()) for word in text.lower().split()) for text in texts]
        return np.array([row / np.linalg.norm(row) for row in rows], np.float32)

    documents = queries

    def images(self, images, tokens):
        self.pictures += len(images)
        return np.array([self._vector(image.tobytes()) for image in images], np.float32)

    def _vector(self, data):
        vector = np.random.default_rng(zlib.crc32(data)).normal(size=768)
        return vector / np.linalg.norm(vector)

    def close(self):
        pass


@pytest.fixture
def open_eyes(tmp_path):
    opened = []

    def open_eyes(home=tmp_path / "project" / ".olhos", precision="float32"):
        opened.append(eyes := olhos.Eyes(home))
        eyes._encoder = WordEncoder(precision)
        return eyes

    yield open_eyes
    for eyes in opened:
        eyes.close()


@pytest.fixture
def eyes(open_eyes):
    return open_eyes()


@pytest.fixture
def add(eyes):
    """Archive a screen that shows a text."""

    def add(text, target="page.html", days_ago=0):
        Image.new("RGB", (32, 20), zlib.crc32(text.encode()) & 0xFFFFFF).save(png := io.BytesIO(), "PNG")
        regions = (olhos.Region(0, None, "text", olhos.Box(0, 0, 32, 20), text),)
        time = datetime.now(UTC) - timedelta(days=days_ago)
        return eyes.capture(olhos.Screen(png.getvalue(), regions, target=target, viewport=(32, 20), time=time))

    return add
