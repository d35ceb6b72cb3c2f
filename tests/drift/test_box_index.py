from hypothesis import example, given, settings
from hypothesis import strategies as st

from olhos import Box
from olhos.drift.box_index import BoxIndex

LENGTHS = st.integers(0, 24).map(lambda quarters: quarters / 4)
BOXES = st.builds(Box, LENGTHS, LENGTHS, LENGTHS, LENGTHS)


@settings(derandomize=True, deadline=None)
@given(st.lists(BOXES, max_size=30), BOXES)
@example([Box(0, 0, 2, 2), Box(2, 0, 2, 2), Box(1, 1, 0, 0)], Box(0, 0, 2, 2))  # one that touches, one with no area
def test_the_index_finds_the_boxes_that_trying_all_of_them_does(boxes, asked):
    index = BoxIndex((box, number) for number, box in enumerate(boxes))
    assert index.meeting(asked) == [number for number, box in enumerate(boxes) if box.intersection(asked)]
