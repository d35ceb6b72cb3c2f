"""Lists whose rows are much alike: one row is one change, however many it pushes."""

import pytest

NAMES = ["Ana", "Bruno", "Carla", "Davi", "Elisa", "Fabio", "Gina", "Hugo", "Iris", "Joel", "Katia", "Luis", "Mara"]


def table(names):
    rows = ([name, "Active", "Lisbon", "<button>Edit</button> <button>Delete</button>"] for name in names)
    return (
        "<style>table { border-collapse: collapse; width: 600px } td { padding: 8px }"
        " tr:nth-child(odd) { background: #f2f2f2 }</style><table>"
        + "".join(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" for cells in rows)
    )


SHORT = NAMES[:6]
CASES = {
    "inserted": (SHORT, [*SHORT[:2], "Zoe", *SHORT[2:]], "added", "Zoe"),
    "inserted, pushing a row out of the window": (NAMES, ["Zoe", *NAMES], "added", "Zoe"),
    "removed": (SHORT, SHORT[:2] + SHORT[3:], "removed", "Carla"),
    "removed, pulling a row into the window": (NAMES, NAMES[:2] + NAMES[3:], "removed", "Carla"),
    "inserted among rows that are all alike": (["Ana"] * 5, ["Ana", "Ana", "Zoe", "Ana", "Ana", "Ana"], "added", "Zoe"),
    "repeated": (SHORT, [*SHORT[:3], *SHORT[2:]], "added", "Carla"),
    "moved to the top": (SHORT, [SHORT[-1], *SHORT[:-1]], "moved", "Fabio"),
}


@pytest.mark.parametrize(("old", "new", "kind", "name"), CASES.values(), ids=CASES)
def test_a_row_is_one_change(drift, old, new, kind, name):
    result = drift(table(old), table(new))
    assert [change.kind for change in result.changes] == [kind], str(result)
    assert result.changes[0].description.startswith(f'row "{name}')


def test_a_column_is_one_change(drift):
    result = drift(table(SHORT), table(SHORT).replace("<td>Active</td>", ""))
    assert [change.description for change in result.changes] == ['column "Active" was removed']


def test_rows_that_spacing_pushes_out_of_the_window_are_not_removed(drift):
    assert drift(table(NAMES), table(NAMES) + "<style>td { padding: 11px 8px }</style>").verdict == "cosmetic"
