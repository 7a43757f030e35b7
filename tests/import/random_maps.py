"""Seeded TMX maps that mix orientations, kinds of layer, flips, tints and offsets.

Their tilesets are embedded. They have no templates, no zstd and no JSON form. They leave out what Tiled 1.8 places
differently from today's: hexagons with an odd side, and tiles narrower than isometric cells of an odd size.
"""

import base64
import gzip
import random
import struct
import zlib
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

FLIPS = [0, 0, 0, 1, 2, 3, 4, 5, 6, 7]
ALIGNMENTS = [
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
]
SHEET_TILES = 6
LOOSE_TILES = 3

Value = TypeVar("Value")


def tag(kind: str, body: str = "", **attributes: object) -> str:
    pairs = "".join(
        f' {key}="{value}"' for key, value in attributes.items() if value is not None
    )
    return f"<{kind}{pairs}>{body}</{kind}>\n"


class RandomMap:
    def __init__(self, folder: Path, seed: int) -> None:
        self.path = folder / f"map{seed}.tmx"
        self.random = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.images = 0
        self.orientation = self.random.choice(
            ["orthogonal", "isometric", "staggered", "hexagonal"]
        )
        self.width, self.height = self.random.randint(1, 5), self.random.randint(1, 5)
        self.cell = (
            self.random.choice([8, 12, 16, 10, 9]),
            self.random.choice([4, 6, 8, 10, 7]),
        )
        is_odd = self.orientation == "isometric" and any(side % 2 for side in self.cell)
        self.narrowest_tile = self.cell[0] if is_odd else 4
        # Tiled 1.8 exports the wrong part of an infinite isometric map.
        self.infinite = self.random.random() < 0.2 and self.orientation != "isometric"

    def maybe(self, *values: Value, chance: float = 0.3) -> Value | None:
        return self.random.choice(values) if self.random.random() < chance else None

    def image(self, width: int, height: int, trans: object = None) -> str:
        pixels = self.noise.integers(0, 4, (height, width, 4), dtype=np.uint8) * 85
        pixels[..., 3] = self.noise.choice([0, 255, 255, 255], (height, width))
        self.images += 1
        name = f"{self.path.stem}-{self.images}.png"
        Image.fromarray(pixels).save(self.path.parent / name)
        return tag("image", source=name, trans=trans, width=width, height=height)

    def tileset(self, body: str, **attributes: object) -> str:
        offset = tag("tileoffset", x=self.maybe(-3, 2, 5), y=self.maybe(-2, 1, 4))
        return tag(
            "tileset",
            offset + body,
            objectalignment=self.maybe("unspecified", *ALIGNMENTS),
            **attributes,
        )

    def tilesets(self) -> str:
        width, height, margin, spacing = (
            self.random.randint(*span)
            for span in [(self.narrowest_tile, 16), (4, 13), (0, 2), (0, 2)]
        )
        sheet = self.image(
            2 * margin + 3 * width + 2 * spacing,
            2 * margin + 2 * height + spacing,
            self.maybe("ff00ff"),
        )
        frames = tag("frame", tileid=4, duration=100) + tag(
            "frame", tileid=2, duration=100
        )
        sheet += tag("tile", tag("animation", frames), id=1)
        sizes = [
            (self.random.randint(3, 12), self.random.randint(3, 12))
            for _ in range(LOOSE_TILES)
        ]
        loose = "".join(
            tag("tile", self.image(*size), id=index) for index, size in enumerate(sizes)
        )
        cut = self.tileset(
            sheet,
            firstgid=1,
            tilewidth=width,
            tileheight=height,
            margin=margin,
            spacing=spacing,
        )
        return cut + self.tileset(
            loose, firstgid=SHEET_TILES + 1, tilewidth=16, tileheight=16, columns=0
        )

    def gid(self) -> int:
        flips = self.random.choice(FLIPS) & (
            6 if self.orientation == "hexagonal" else 7
        )
        return self.random.randint(1, SHEET_TILES + LOOSE_TILES) | flips << 29

    def cells(self, count: int, encoding: str | None, compression: str | None) -> str:
        gids = [self.gid() if self.random.random() < 0.6 else 0 for _ in range(count)]
        if encoding is None:
            return "".join(tag("tile", gid=gid or None) for gid in gids)
        if encoding == "csv":
            return ",".join(map(str, gids))
        packed = struct.pack(f"<{count}I", *gids)
        if compression:
            packed = (
                zlib.compress(packed)
                if compression == "zlib"
                else gzip.compress(packed)
            )
        return base64.b64encode(packed).decode()

    def data(self) -> str:
        form = self.random.choice(
            [
                (None, None),
                ("csv", None),
                ("base64", None),
                ("base64", "zlib"),
                ("base64", "gzip"),
            ]
        )
        if self.infinite:
            corners = self.random.sample(
                [(x, y) for x in (-20, -4, 0, 16) for y in (-4, 0, 20)], 2
            )
            body = "".join(
                tag("chunk", self.cells(16, *form), x=x, y=y, width=4, height=4)
                for x, y in corners
            )
        else:
            body = self.cells(self.width * self.height, *form)
        return tag("data", body, encoding=form[0], compression=form[1])

    def tile_object(self) -> str:
        x, y = (
            self.random.randint(0, 30) + self.random.choice([0, 0, 0.25, 0.5, 0.667])
            for _ in range(2)
        )
        width, height = self.maybe((16, 16), (7, 20), (24, 9), (10.5, 13.25)) or (
            None,
            None,
        )
        rotation, visible = self.maybe(90, 180, -90, 360), self.maybe(0, chance=0.1)
        return tag(
            "object",
            gid=self.gid(),
            x=x,
            y=y,
            width=width,
            height=height,
            rotation=rotation,
            visible=visible,
        )

    def layer(self, depth: int = 0) -> str:
        kind = self.random.choice(
            ["layer"] * 4
            + ["objectgroup"] * 2
            + ["imagelayer"]
            + ["group"] * (depth < 2)
        )
        shared = {
            "offsetx": self.maybe(-5, 3, 2.5, -1.25),
            "offsety": self.maybe(-4, 6, 0.5, 1.75),
            "opacity": self.maybe(0.3, 0.5, 0.85, chance=0.15),
            "tintcolor": self.maybe("#ff8040", "#80a0ffc0", chance=0.15),
            "visible": self.maybe(0, chance=0.1),
        }
        if kind == "layer":
            return tag(
                kind, self.data(), width=self.width, height=self.height, **shared
            )
        if kind == "objectgroup":
            return tag(
                kind,
                "".join(self.tile_object() for _ in range(3)),
                draworder=self.maybe("index"),
                **shared,
            )
        if kind == "imagelayer":
            image = self.image(
                self.random.randint(3, 40),
                self.random.randint(3, 40),
                self.maybe("ff00ff"),
            )
            return tag(
                kind, image, repeatx=self.maybe(1), repeaty=self.maybe(1), **shared
            )
        return tag(kind, self.layer(depth + 1) + self.layer(depth + 1), **shared)

    def write(self) -> Path:
        text = tag(
            "map",
            self.tilesets()
            + "".join(self.layer() for _ in range(self.random.randint(1, 3))),
            orientation=self.orientation,
            renderorder=self.maybe("right-up", "left-down", "left-up", chance=0.6),
            width=self.width,
            height=self.height,
            tilewidth=self.cell[0],
            tileheight=self.cell[1],
            hexsidelength=self.random.choice([0, 2, 4]),
            staggeraxis=self.random.choice("xy"),
            staggerindex=self.random.choice(["odd", "even"]),
            infinite=int(self.infinite),
        )
        self.path.write_text(text)
        return self.path
