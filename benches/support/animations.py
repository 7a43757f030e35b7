"""Writes a long GIF of 480 x 270 pixels: animations.py KIND FRAMES OUT

pan       a camera pans over tiles, a pixel a frame
parallax  the same, but the upper half pans half as fast
sprites   the tiles stand still, and eight sprites cross them
"""

import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image

WIDTH, HEIGHT, TILE, COLOURS = 480, 270, 16, 32
Pixels = NDArray[np.uint8]

random = np.random.default_rng(1)


def tile() -> Pixels:
    """Overlapping discs in a few of the colours."""
    art = np.full((TILE, TILE), random.integers(COLOURS), np.uint8)
    rows, columns = np.indices(art.shape)
    for y, x in random.integers(TILE, size=(8, 2)):
        art[np.hypot(rows - y, columns - x) < 3] = random.integers(4)
    return art


def frame(kind: str, world: Pixels, sprite: Pixels, index: int) -> Pixels:
    upper, lower = {
        "pan": (index, index),
        "parallax": (index // 2, index),
        "sprites": (0, 0),
    }[kind]
    art = world[:HEIGHT, lower : lower + WIDTH].copy()
    art[: HEIGHT // 2] = world[: HEIGHT // 2, upper : upper + WIDTH]
    for number in range(8 if kind == "sprites" else 0):
        x = (number * 97 + index * (number + 1)) % (WIDTH - TILE)
        y = (number * 61 + index) % (HEIGHT - TILE)
        art[y : y + TILE, x : x + TILE] = sprite
    return art


def main(kind: str, count: int, out: str) -> None:
    tiles = np.array([tile() for _ in range(40)])
    size = (HEIGHT // TILE + 1, (WIDTH + count) // TILE + 1)
    world = np.vstack([np.hstack(list(row)) for row in random.choice(tiles, size)])
    sprite, palette = tile(), random.bytes(3 * COLOURS)
    frames = [Image.fromarray(frame(kind, world, sprite, n)) for n in range(count)]
    for picture in frames:
        picture.putpalette(palette)
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=40, loop=0)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
