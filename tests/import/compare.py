#!/usr/bin/env python3
"""Converts art with pixpub, shows each SVG in Chromium, and compares it with the picture that its own tool draws.

    compare.py --maps 100       seeded maps, against Tiled's tmxrasterizer
    compare.py --corpus FOLDER  every picture and map in a folder, against the reference pictures beside them

A map's references are NAME.art.ref.png or else NAME.ref.png, and NAME.350ms.ref.png for a later moment. An Aseprite
file's are NAME_01.png and so on for its frames, or NAME.png for its only one. They may be from an old Aseprite, so the
pixels that its Hue and Saturation modes could get wrong are counted and left out.
A PNG or GIF is its own reference.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import aseprite_file
import numpy as np
from PIL import Image, ImageSequence
from random_maps import RandomMap
from tiled_export import export, rasterize, tiled

HERE = Path(__file__).resolve().parent
BLENDED_TOLERANCE = 2
ASEPRITE = (".ase", ".aseprite")

# A time in milliseconds, and the picture then.
Moment = tuple[float, Image.Image]


def map_moments(path: Path, scratch: Path) -> Iterator[Moment]:
    references = [
        path.with_suffix(end)
        for end in (".art.ref.png", ".ref.png")
        if path.with_suffix(end).exists()
    ]
    if " template=" in path.read_text():
        # tmxrasterizer 1.8 loads no templates and draws grey boxes for them, so the editor fills them in first.
        tiled(
            "tiled",
            "--detach-templates",
            "--export-map",
            "tmx",
            path,
            scratch / "detached.tmx",
        )
        yield 0, rasterize(scratch / "detached.tmx", scratch)
    elif references:
        yield 0, Image.open(references[0])
    else:
        is_seeded = path.parent == scratch
        yield 0, (export if is_seeded else rasterize)(path, scratch)
    for later in path.parent.glob(f"{path.stem}.*ms.ref.png"):
        # Tiled changes frame just after its time, and CSS on it.
        yield int(later.suffixes[-3].strip(".ms")) - 0.75, Image.open(later)


def aseprite_moments(path: Path) -> Iterator[Moment]:
    durations = [ms for _, _, ms in aseprite_file.frames(path.read_bytes())]
    count, start = len(durations), 0
    for index, duration in enumerate(durations):
        for name in [f"{path.stem}_{index + 1:02}.png"] + [f"{path.stem}.png"] * (
            count == 1
        ):
            if path.with_name(name).exists():
                yield start + duration / 2, Image.open(path.with_name(name))
        start += duration


def picture_moments(path: Path) -> Iterator[Moment]:
    start = 0
    for frame in ImageSequence.Iterator(Image.open(path)):
        duration = frame.info.get("duration", 0)
        yield start + 1, frame.convert("RGBA")
        start += duration if duration > 10 else 100


def moments(path: Path, scratch: Path) -> Iterator[Moment]:
    if path.suffix in (".tmx", ".tmj"):
        return map_moments(path, scratch)
    return aseprite_moments(path) if path.suffix in ASEPRITE else picture_moments(path)


def difference(
    source: Path, expected: Path, actual: Path, tolerance: int
) -> str | None:
    """Colours are weighted by their alpha, as they are on any background."""
    ours, theirs = (
        np.asarray(Image.open(path).convert("RGBA").convert("RGBa"), np.int16)
        for path in (actual, expected)
    )
    if ours.shape != theirs.shape:
        return f"its size is {ours.shape[1::-1]}, not {theirs.shape[1::-1]}"
    errors = np.abs(ours - theirs).max(axis=2)
    if source.suffix in ASEPRITE:
        outdated = aseprite_file.misblended_by_old_versions(source.read_bytes())
        if outdated.any():
            print(
                f"{source}: {outdated.sum()} of {outdated.size} pixels are not compared"
            )
            errors[outdated] = 0
    wrong = np.count_nonzero(errors > tolerance)
    return f"{wrong} pixels are wrong, by up to {errors.max()}" if wrong else None


def check(pixpub: Path, sources: list[Path], scratch: Path) -> list[str]:
    failures: list[str] = []
    shots = []
    for index, source in enumerate(sources):
        svg = scratch / f"{index}.svg"
        converted = source
        if source.suffix in ASEPRITE:
            converted = scratch / source.name
            converted.write_bytes(aseprite_file.without_tags(source.read_bytes()))
        run = subprocess.run(
            [pixpub, "convert", converted, "--out", svg],
            capture_output=True,
            text=True,
            check=False,
        )
        # A large map of noisy tiles may stall a page, and is still compared.
        warns = re.search("^warning(?!: this may stall)", run.stderr, re.MULTILINE)
        if run.returncode or warns:
            failures.append(f"{source}: {run.stderr}")
            continue
        for ms, picture in moments(source, scratch):
            expected, actual = (
                scratch / f"{index}-{ms}-{kind}.png" for kind in ("expected", "actual")
            )
            picture.save(expected, compress_level=1)
            shots.append((source, svg, ms, expected, actual))
    jobs = [
        {"svg": str(svg), "ms": ms, "png": str(actual)}
        for _, svg, ms, _, actual in shots
    ]
    subprocess.run(
        ["node", HERE / "shoot.js"], input=json.dumps(jobs), text=True, check=True
    )
    for source, svg, ms, expected, actual in shots:
        if fault := difference(
            source, expected, actual, BLENDED_TOLERANCE if may_blend(svg) else 0
        ):
            failures.append(f"{source} at {ms} ms: {fault}")
    print(
        f"{len(sources)} files converted, {len(shots)} pictures compared, {len(failures)} failures"
    )
    return failures


def may_blend(svg: Path) -> bool:
    return bool(re.search(r'fill-opacity|"#([0-9a-f]{4}){1,2}"', svg.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--pixpub", type=Path, default=HERE / "../../target/debug/pixpub"
    )
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--maps", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sources = [
            RandomMap(Path(folder), seed).write() for seed in range(options.maps)
        ]
        for path in sorted(options.corpus.rglob("*")) if options.corpus else []:
            if (
                path.suffix in (".png", ".gif", *ASEPRITE, ".tmx", ".tmj")
                and ".ref" not in path.suffixes
            ):
                sources.append(path)
        if not sources:
            parser.error("there is nothing to compare")
        sys.exit("\n".join(check(options.pixpub, sources, Path(folder))) or None)


if __name__ == "__main__":
    main()
