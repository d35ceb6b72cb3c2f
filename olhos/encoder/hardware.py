"""The choice of precision and device, made without importing torch."""

import functools
import re
from pathlib import Path

from olhos.encoder.fingerprint import PRECISIONS
from olhos.errors import OlhosError

_CPU_INFO = Path("/proc/cpuinfo")


def choose_precision(asked: str | None) -> str:
    """The device has no say: float32 is quick on any GPU, and asking whether there is one means importing torch."""
    if not asked:
        return "bfloat16" if _cpu_has_bfloat16() else "float32"
    if (precision := str(asked).strip().lower()) not in PRECISIONS:
        raise OlhosError(f"The precision {asked!r} is not one that the model runs in: use float32 or bfloat16.")
    return precision


def check_device(asked: str | None) -> str | None:
    """The device's name as torch spells it, or None for the best one present."""
    if not asked:
        return None
    if not re.fullmatch(r"cpu|mps|cuda(:\d+)?", device := str(asked).strip().lower()):
        raise OlhosError(f"The device {asked!r} is not known: use cpu, cuda, cuda:N or mps.")
    return device


@functools.cache
def _cpu_has_bfloat16() -> bool:
    return _CPU_INFO.exists() and lists_bfloat16(_CPU_INFO.read_text("utf-8"))


def lists_bfloat16(cpu_info: str) -> bool:
    return re.search(r"^flags\s*:.*\b(avx512_bf16|amx_bf16)\b", cpu_info, re.MULTILINE) is not None
