import shutil
from pathlib import Path

import olhos

INDICES = Path(__file__).parents[2] / "indices"
QUERIES = {
    "login screen with an error": "login-failed.png",
    "shopping cart": "basket.png",
    "a bar chart": "arrivals.png",
    "página não encontrada": "missing.png",
}


def test_the_example_collection_is_current_and_is_searched_by_meaning(tmp_path):
    shutil.copytree(INDICES, tmp_path / "indices")
    indexed = []
    with olhos.Eyes(tmp_path, precision="float32") as eyes:
        for query, name in QUERIES.items():
            assert eyes.find(query, progress=lambda *step: indexed.append(step)).matches[0].path.name == name
    assert not indexed, "run scripts/rebuild_indices.py"
