"""The messages between a caller and the warm process: a line of JSON, then as many bytes as it announces."""

import json
from io import BufferedIOBase
from typing import Any

from olhos.encoder.job import ImageJob, Job, TextJob

VERSION = 1
HEARTBEAT_SECONDS = 1.0

Header = dict[str, Any]

_MAX_HEADER_BYTES = 1 << 24
_MAX_BODY_BYTES = 1 << 30


def send(stream: BufferedIOBase, header: Header, body: bytes = b"") -> None:
    stream.write(json.dumps({**header, "version": VERSION, "bytes": len(body)}).encode() + b"\n")
    stream.write(body)
    stream.flush()


def receive(stream: BufferedIOBase) -> tuple[Header, bytes]:
    """Raises ValueError for a message that is cut short or is not ours."""
    header = json.loads(stream.readline(_MAX_HEADER_BYTES))
    if not isinstance(header, dict) or header.get("version") != VERSION:
        raise ValueError("a message in another format")
    size = header.get("bytes")
    if not isinstance(size, int) or not 0 <= size <= _MAX_BODY_BYTES or len(body := stream.read(size)) != size:
        raise ValueError("a message of the wrong length")
    return header, body


def pack(job: Job) -> tuple[Header, bytes]:
    if isinstance(job, TextJob):
        return {"role": job.role, "texts": list(job.texts)}, b""
    return {"size": job.image.size, "tokens": job.tokens}, job.image.tobytes()


def unpack(header: Header, body: bytes) -> Job:
    from PIL import Image

    if "texts" in header:
        return TextJob(header["role"], header["texts"])
    return ImageJob(Image.frombytes("RGB", tuple(header["size"]), body), header["tokens"])
