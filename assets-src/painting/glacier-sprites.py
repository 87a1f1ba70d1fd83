#!/usr/bin/env python3
"""Draws the glacier's soft sprites, which voxels cannot make, into stages/glacier."""

import math
import struct
import zlib
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "stages" / "glacier"


def write(name, width, height, pixel):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = b"".join(
        b"\0" + bytes(round(255 * min(max(channel, 0), 1)) for x in range(width) for channel in pixel((x + 0.5) / width, (y + 0.5) / height))
        for y in range(height)
    )
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    (FOLDER / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def aurora(u, v):
    """A folded curtain: a sharp green hem, and rays that fade upwards into violet."""
    hem = 0.76 + 0.11 * math.sin(u * 9) + 0.05 * math.sin(u * 23 + 1)
    rays = 0.6 + 0.18 * math.sin(u * 131 + 3 * math.sin(u * 37)) + 0.12 * math.sin(u * 293) + 0.1 * math.sin(u * 53)
    up = (hem - v) / (0.35 + 0.3 * rays)
    light = math.exp(-((up * 14) ** 2)) if up < 0 else max(1 - up, 0) ** 2
    blend = min(max(up * 1.7, 0), 1)
    return 0.15 + 0.4 * blend**2, 1 - 0.62 * blend, 0.6 + 0.4 * blend, light * rays * math.sin(u * math.pi) ** 1.5 * 1.2


def sight(u, v):
    """An aim line. It fills the upper half only, so that it starts at the sprite's pivot."""
    across = abs(u - 0.5) * 16
    return 1, 1, 1, (v < 0.485) * (math.exp(-((across / 0.8) ** 2)) * 1.3 + 0.16 * max(1 - across / 5, 0))


def lane(u, v):
    """The track of a charge, as wide as the sprite: two rails, and chevrons that point along them."""
    across = abs(u - 0.5) * 2
    rails = math.exp(-(((across - 0.88) / 0.07) ** 2))
    chevrons = (v * 1024 - across * 10) % 24 < 5 and across < 0.65
    return 1, 1, 1, min(max((0.495 - v) * 60, 0), 1) * (0.1 + 0.8 * rails + 0.5 * chevrons)


write("glacier-lane.png", 24, 1024, lane)
write("glacier-aurora.png", 384, 128, aurora)
write("glacier-sight.png", 16, 1024, sight)
