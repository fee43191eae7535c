"""Writes Aseprite files of one RGBA layer, with frame times, tags and slices."""

import struct
import zlib
from typing import NamedTuple, Optional, Sequence

FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE = range(4)
Box = tuple[int, int, int, int]


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: int = FORWARD
    repeats: int = 0


class Slice(NamedTuple):
    name: str
    keys: Sequence[tuple[int, Box]]
    center: Optional[Box] = None
    pivot: Optional[tuple[int, int]] = None


def _text(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def _chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def _slice(piece: Slice) -> bytes:
    flags = (1 if piece.center else 0) | (2 if piece.pivot else 0)
    extra = struct.pack("<iiII", *piece.center) if piece.center else b""
    extra += struct.pack("<ii", *piece.pivot) if piece.pivot else b""
    keys = b"".join(struct.pack("<IiiII", frame, *box) + extra for frame, box in piece.keys)
    return _chunk(0x2022, struct.pack("<II4x", len(piece.keys), flags) + _text(piece.name) + keys)


def encode(size: tuple[int, int], frames: Sequence[tuple[bytes, int]], tags: Sequence[Tag],
           slices: Sequence[Slice] = ()) -> bytes:
    """Each frame is its RGBA bytes and its milliseconds."""
    layer = _chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + _text("Layer"))
    rows = b"".join(struct.pack("<HHBH10x", *tag[1:]) + _text(tag.name) for tag in tags)
    opening = [layer, _chunk(0x2018, struct.pack("<H8x", len(tags)) + rows), *map(_slice, slices)]
    body = b""
    for index, (pixels, milliseconds) in enumerate(frames):
        cel = _chunk(0x2005, struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, *size) + zlib.compress(pixels, 9))
        chunks = [*opening, cel] if index == 0 else [cel]
        length = 16 + sum(map(len, chunks))
        body += struct.pack("<IHHH2xI", length, 0xF1FA, len(chunks), milliseconds, len(chunks))
        body += b"".join(chunks)
    head = struct.pack("<I5HIH14xBB", 128 + len(body), 0xA5E0, len(frames), *size, 32, 1, 100, 1, 1)
    return head.ljust(128, b"\0") + body
