"""Looking closer at a capture: its outline, where things are, crops and colours."""

from olhos.look.closeup import close_up
from olhos.look.colours import Colours, read_colours
from olhos.look.location import Location, locate
from olhos.look.outlines import Outline, outline

__all__ = ["Colours", "Location", "Outline", "close_up", "locate", "outline", "read_colours"]
