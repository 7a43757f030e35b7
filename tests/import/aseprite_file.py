"""As much of an Aseprite file as the comparison with its exported frames needs."""

import struct
import zlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

LAYER, CEL, TAGS = 0x2004, 0x2005, 0x2018
HUE, SATURATION = 12, 13
COMPRESSED_IMAGE = 2


def frames(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Where each frame's chunks start and end, and its milliseconds."""
    offset = 128
    for _ in range(struct.unpack_from("<H", data, 6)[0]):
        size, duration = struct.unpack_from("<I4xH", data, offset)
        yield offset + 16, offset + size, duration
        offset += size


def chunks(data: bytes, kind: int) -> Iterator[int]:
    """Where the body of each chunk of a kind starts."""
    for offset, end, _ in frames(data):
        while offset < end:
            size, found = struct.unpack_from("<IH", data, offset)
            if found == kind:
                yield offset + 6
            offset += size


def without_tags(data: bytes) -> bytes:
    """Exported frames are numbered in the timeline's order, which is how a file with no tags plays."""
    changed = bytearray(data)
    for body in chunks(data, TAGS):
        struct.pack_into("<H", changed, body, 0)
    return bytes(changed)


def misblended_by_old_versions(data: bytes) -> NDArray[np.bool_]:
    """Before 1.3.13, the Hue and Saturation modes went wrong on a colour whose two lowest channels are equal."""
    width, height, depth = struct.unpack_from("<3H", data, 8)
    mask = np.zeros((height, width), np.bool_)
    modes = {struct.unpack_from("<10xH", data, body)[0] for body in chunks(data, LAYER)}
    if depth != 32 or not modes & {HUE, SATURATION}:
        return mask
    for body in chunks(data, CEL):
        x, y, kind = struct.unpack_from("<2x2hxH", data, body)
        if kind == COMPRESSED_IMAGE:
            size = struct.unpack_from("<2H", data, body + 16)
            canvas = Image.new("RGBA", (width, height))
            canvas.paste(
                Image.frombytes("RGBA", size, zlib.decompress(data[body + 20 :])),
                (x, y),
            )
            pixels = np.asarray(canvas)
            channels = np.sort(pixels[..., :3])
            mask |= (channels[..., 0] == channels[..., 1]) & (pixels[..., 3] > 0)
    return mask
