"""The conditions under which torch is imported and the model loaded. The process is left as it was found."""

import gc
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def quick_start() -> Iterator[None]:
    with ExitStack() as undo:
        # The imports make millions of objects that all stay, and collections would walk them again and again.
        if gc.isenabled():
            gc.disable()
            undo.callback(gc.enable)
        # torch's threads wait for each other by spinning, for milliseconds. With a browser or other tests on the
        # same cores, that takes the time from the very thread waited for. OpenMP reads this once, as torch loads.
        if not {"GOMP_SPINCOUNT", "OMP_WAIT_POLICY"} & os.environ.keys():
            os.environ["GOMP_SPINCOUNT"] = "2000"
            undo.callback(os.environ.pop, "GOMP_SPINCOUNT")
        yield
