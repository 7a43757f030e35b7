"""A map's picture as today's Tiled exports it, whichever version is installed.

Older versions paint the same pixels, but export another rectangle of them. They are made to draw a wide margin, from
which today's rectangle is cut.
"""

import functools
import math
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

FIRST_WITH_TODAYS_RULES = (1, 10, 1)
# Further than any seeded map's layers reach, and than its cells lie from the origin.
MARGIN = 320


def tiled(*command: str | Path) -> str:
    return subprocess.run(
        command,
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        check=True,
        text=True,
    ).stdout


def rasterize(path: Path, scratch: Path) -> Image.Image:
    tiled("tmxrasterizer", "--no-smoothing", path, scratch / "tiled.png")
    return Image.open(scratch / "tiled.png").convert("RGBA")


@functools.cache
def version() -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", tiled("tiled", "--version"))))


def export(path: Path, scratch: Path) -> Image.Image:
    """`path` is a TMX file in a folder that may be written to."""
    if version() >= FIRST_WITH_TODAYS_RULES:
        return rasterize(path, scratch)
    root = ElementTree.parse(path).getroot()
    picture = with_margin(path, scratch, marker=None)
    Image.new("RGBA", (1, 1), "red").save(scratch / "marker.png")
    origin = with_margin(path, scratch, scratch / "marker.png").getbbox()
    if origin is None:
        raise ValueError(f"the origin of {path} is outside the margin")
    x, y = origin[:2]
    start = [MARGIN - x, MARGIN - y]
    if pushed := single_pushed_line(root):
        start[pushed[0]] = pushed[1]
    end = [start[axis] + picture.size[axis] - 2 * MARGIN for axis in (0, 1)]
    (left, right), (top, bottom) = (
        span(root, path.parent, axis, start[axis], end[axis]) for axis in (0, 1)
    )
    return picture.crop((left + x, top + y, right + x, bottom + y))


def with_margin(path: Path, scratch: Path, marker: Path | None) -> Image.Image:
    """With a `marker`, it shows nothing but that picture, on the map's origin."""
    tree = ElementTree.parse(path)
    root = tree.getroot()
    if marker:
        for child in root:
            child.set("visible", "0")
        SubElement(SubElement(root, "imagelayer"), "image", source=str(marker))
    for offset in (str(-MARGIN), str(MARGIN)):
        SubElement(root, "objectgroup", offsetx=offset, offsety=offset)
    tree.write(path.with_suffix(".margin.tmx"))
    return rasterize(path.with_suffix(".margin.tmx"), scratch)


def single_pushed_line(root: Element) -> tuple[int, int] | None:
    """A staggered map of one row or column starts where that does: along this axis, at this pixel."""
    axis = int(root.get("staggeraxis") == "x")
    lines, side = [("height", "tilewidth"), ("width", "tileheight")][axis]
    is_staggered = root.get("orientation") in ("staggered", "hexagonal")
    is_single = root.get(lines) == "1" and root.get("infinite") != "1"
    if is_staggered and is_single and root.get("staggerindex") == "even":
        return axis, int(root.attrib[side]) // 2
    return None


def span(
    root: Element, folder: Path, axis: int, start: int, end: int
) -> tuple[int, int]:
    """Widens the cells' span along one axis to hold the image layers, and then by the tile layers' offsets."""
    shifts = [0.0]
    for layer, offset in layers(root, axis, 0):
        if layer.tag == "layer":
            shifts.append(offset)
        elif layer.get("repeat" + "xy"[axis]) != "1":
            image = Image.open(folder / layer[0].attrib["source"])
            start = min(start, math.floor(offset))
            end = max(end, math.ceil(offset + image.size[axis]))
    return start + math.floor(min(shifts)), end + math.ceil(max(shifts))


def layers(
    group: Element, axis: int, inherited: float
) -> Iterator[tuple[Element, float]]:
    """The tile and image layers, each with its whole offset along the axis."""
    for layer in group:
        # Tiled takes an image layer with no `offsetx` for one from before offsets, and ignores its `offsety`.
        is_early = layer.tag == "imagelayer" and "offsetx" not in layer.attrib
        offset = inherited + float(
            layer.get(("" if is_early else "offset") + "xy"[axis], 0)
        )
        if layer.tag == "group":
            yield from layers(layer, axis, offset)
        elif layer.tag in ("layer", "imagelayer"):
            yield layer, offset
