"""Small files that ask for a great deal are refused by the command and by a game, within 512 MB."""
import base64
import os
import resource
import shutil
import struct
import subprocess
import tempfile
import unittest
import zipfile
import zlib
from pathlib import Path

from fixtures import aseprite, bmp, png, sounds
from fixtures.catalog import patch

MEMORY = 512_000_000
PROCESSOR_SECONDS = 10  # Not the clock's, so that a busy machine fails nothing.
SIDE = 16384
NO_MEMORY = "not enough memory"
MAP = '<map width="{0}" height="{0}" tilewidth="8" tileheight="8" infinite="{1}">'
TILESET = '<tileset firstgid="1"><tile id="0"/></tileset>'


def set_caps() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))


def deflated(piece: bytes, times: int) -> bytes:
    """Raw deflate of `piece * times`. A flushed block stands alone, so it is packed only once."""
    packer = zlib.compressobj(9, wbits=-15)
    return (packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH)) * times + packer.flush()


def zlib_of_zeros(size: int, times: int) -> bytes:
    return b"\x78\xda" + deflated(bytes(size), times) + struct.pack(">HH", size * times % 65521, 1)


def zstd_of_byte(value: int, size: int) -> bytes:
    """Blocks that each repeat one byte, as in RFC 8878."""
    block = 1 << 17
    lasts = [0] * (size // block - 1) + [1]
    return b"\x28\xb5\x2f\xfd\x00\x38" + b"".join(
        (block << 3 | 2 | last).to_bytes(3, "little") + bytes([value]) for last in lasts)


def png_of(kind: int, depth: int, size: tuple[int, int], data: bytes) -> bytes:
    return png.header(kind, depth, size=size) + png.chunk(b"IDAT", data) + png.chunk(b"IEND")


def grey_jpeg(side: int) -> bytes:
    """Each table has one code, so a flat block takes two bits."""
    def segment(marker: int, data: bytes) -> bytes:
        return struct.pack(">BBH", 255, marker, len(data) + 2) + data

    tables = b"".join(bytes([slot, 1]) + bytes(16) for slot in (0x00, 0x10))
    return (b"\xff\xd8" + segment(0xDB, b"\0" + b"\1" * 64) + segment(0xC4, tables)
            + segment(0xC0, struct.pack(">BHHB3B", 8, side, side, 1, 1, 0x11, 0))
            + segment(0xDA, bytes([1, 1, 0, 0, 63, 0])) + bytes(min(side, SIDE) ** 2 // 256) + b"\xff\xd9")


def grey_tga(side: int) -> bytes:
    return struct.pack("<3B9xHHBB", 0, 0, 11, side, side, 8, 0) + b"\xff\0" * (min(side, SIDE) ** 2 // 128)


def pictures() -> list[tuple[str, bytes, str]]:
    def blank_cel(side: int) -> bytes:
        return aseprite.cel_of(2, struct.pack("<HH", side, side) + zlib_of_zeros(side * 256, side // 64), 0)

    first = [aseprite.layer(), blank_cel(2048)]
    return [
        ("big.png", png_of(6, 8, (1 << 30, 1 << 30), zlib.compress(b"")), "from 1 to 16384"),
        ("big.png", png_of(6, 8, (SIDE, SIDE), zlib.compress(b"")), "too little pixel data"),
        ("big.png", png_of(6, 8, (SIDE, SIDE), zlib_of_zeros((SIDE * 4 + 1) * 16, SIDE // 16)), NO_MEMORY),
        ("big.png", png_of(0, 1, (SIDE, SIDE), zlib_of_zeros((SIDE // 8 + 1) * 512, SIDE // 512)), NO_MEMORY),
        ("big.png", png_of(6, 8, (1, 1), zlib_of_zeros(1 << 20, 2000)), "more data than its size calls for"),
        ("big.jpg", grey_jpeg(65535), "from 1 to 16384"),
        ("big.jpg", grey_jpeg(SIDE), NO_MEMORY),
        ("big.tga", grey_tga(65535), "from 1 to 16384"),
        ("big.tga", grey_tga(SIDE), NO_MEMORY),
        ("big.bmp", bmp.bmp(24, b"", size=(1 << 30, -(1 << 31))), "from 1 to 16384"),
        ("big.bmp", bmp.bmp(24, b"", size=(SIDE, SIDE)), "truncated"),
        ("big.bmp", bmp.bmp(8, b"\0\1", compression=1, colors=bmp.palette(2), size=(SIDE, SIDE)), NO_MEMORY),
        ("big.aseprite", aseprite.sprite((SIDE, SIDE), []), NO_MEMORY),
        ("big.aseprite", aseprite.sprite((1, 1), [aseprite.layer(), blank_cel(SIDE)]), NO_MEMORY),
        ("big.aseprite", aseprite.sprite((1, 1), first, *[[aseprite.link(0, 0)]] * 9999), "add up to more"),
    ]


def map_of(body: str, side: int = 1, infinite: int = 0) -> bytes:
    return (MAP.format(side, infinite) + TILESET + body + "</map>").encode()


def packed_layer(compression: str, data: bytes) -> str:
    text = base64.b64encode(data).decode()
    return f'<layer><data encoding="base64" compression="{compression}">{text}</data></layer>'


def maps() -> list[tuple[bytes, str]]:
    def chunks_at(far: int) -> str:
        chunks = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, far))
        return f'<layer><data encoding="csv">{chunks}</data></layer>'

    tall_tileset = '<tileset firstgid="1"><tile id="1048575"/></tileset>'
    return [
        (map_of("", 2_000_000_000), "from 1 to 65536"),
        (map_of("<layer><data/></layer>", 65536), "limit of 67108864 cells"),
        (map_of(chunks_at(1_000_000), infinite=1), "spread over"),
        (map_of(chunks_at(32_000) * 100, infinite=1), NO_MEMORY),
        (map_of(packed_layer("zlib", zlib_of_zeros(1 << 20, 2000))), "too many tiles"),
        (map_of(packed_layer("zstd", zstd_of_byte(0, 1 << 32))), "too many tiles"),
        (map_of(packed_layer("zstd", zstd_of_byte(0, 1 << 28)) * 5, 8192), "limit of 268435456 cells"),
        (map_of("<layer/>" * 5000), "limit of 4096 layers"),
        (map_of(tall_tileset * 4000), NO_MEMORY),
    ]


def documents(root: str) -> list[tuple[bytes, str]]:
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    attributes = " ".join(f'a{number}=""' for number in range(50_000))
    return [(text.encode(), cause) for text, cause in (
        (f'<!DOCTYPE {root} [<!ENTITY e0 "ha">{entities}]><{root}>&e12;</{root}>', "may not declare"),
        (f"<{root}>" + "<group>" * 100_000, "nested more than 64 deep"),
        (f"<{root} {attributes}/>", "more than 1024 attributes"))]


def zip_of(name: str, packed: bytes, size: int) -> bytes:
    facts = struct.pack("<5H3I2H", 20, 0, 8, 0, 0, 0, len(packed), size, len(name), 0)
    entry = b"PK\3\4" + facts + name.encode() + packed
    listing = b"PK\1\2\24\0" + facts + bytes(14) + name.encode()
    return entry + listing + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(listing), len(entry), 0)


class Oversized(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.game = shutil.copy(os.environ["TICKWELL_LOADER"], self.folder)
        for name in ("loader.assets", "mods"):
            (self.folder / name).mkdir()

    def refuses(self, command: list[str], status: int, name: str, cause: str) -> None:
        result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8",
                                preexec_fn=set_caps, check=False)
        self.assertEqual(result.returncode, status, result.stderr[-2000:])
        self.assertRegex(result.stderr, f"{name}:.*{cause}")

    def command_refuses(self, path: str, name: str, cause: str) -> None:
        self.refuses([os.environ["TICKWELL_COMMAND"], "asset", "info", path], 1, name, cause)

    def game_goes_on_without(self, name: str, cause: str, *flags: str) -> None:
        self.refuses([self.game, "--headless", "--ticks", "1", "--screenshot", "shot.png",
                      "--audio-out", "mix.wav", *flags], 0, name, cause)

    def both_refuse(self, name: str, data: bytes, cause: str) -> None:
        path = self.folder / "loader.assets" / name
        path.write_bytes(data)
        self.command_refuses(str(path), name, cause)
        self.game_goes_on_without(name, cause)
        path.unlink()

    def test_pictures(self) -> None:
        for number, (name, data, cause) in enumerate(pictures()):
            with self.subTest(name, number=number):
                self.both_refuse(name, data, cause)

    def test_sounds(self) -> None:
        def wav(size: int, channels: int = 1, rate: int = 8000) -> bytes:
            shape = sounds.describe(1, 8, channels, 1, rate=rate)
            return sounds.riff(shape, sounds.chunk(b"data", bytes(size)))

        self.both_refuse("big.wav", wav(8, channels=65535), "from 1 to 1024")
        self.both_refuse("big.wav", patch(wav(8), 40, "<I", 3 << 30), "truncated")
        path = self.folder / "loader.assets/big.wav"
        for size, cause in ((120_000_000, NO_MEMORY), (270_000_000, "the limit is 268435456")):
            path.write_bytes(patch(wav(0), 40, "<I", size))
            os.truncate(path, 44 + size)
            self.command_refuses(str(path), "big.wav", cause)
        # At the mixer's rate, these grow 48,000 times.
        for size, cause in ((100_000, "too long to hold"), (4_000, NO_MEMORY)):
            path.write_bytes(wav(size, rate=1))
            self.game_goes_on_without("big.wav", cause)

    def test_maps(self) -> None:
        for number, (data, cause) in enumerate(maps() + documents("map")):
            with self.subTest(number=number):
                self.both_refuse("big.tmx", data, cause)

    def test_a_map_within_the_limits_that_memory_cannot_hold(self) -> None:
        full = packed_layer("zstd", zstd_of_byte(1, 1 << 28))
        tileset = f'<tileset firstgid="{0x01010101}"><tile id="0"/></tileset>'
        (self.folder / "full.tmx").write_bytes(map_of(tileset + full, 8192))
        self.command_refuses("full.tmx", "full.tmx", NO_MEMORY)

    def test_a_large_tileset_named_again_and_again(self) -> None:
        (self.folder / "loader.assets/long.tsx").write_text(f"<tileset><!--{' ' * 4_000_000}--></tileset>")
        tilesets = '<tileset firstgid="2" source="long.tsx"/>' * 4000
        self.both_refuse("big.tmx", map_of(tilesets), "64 MiB in all")

    def test_a_level_whose_patches_share_their_points(self) -> None:
        side = 129
        lumps = {1: bytes(72), 10: bytes(44 * side * side),
                 13: struct.pack("<8I64x2I", 0, 0, 2, 0, side * side, 0, 0, 0, side, side) * 1000}
        header, body = b"IBSP.\0\0\0", b""
        for lump in (lumps.get(index, b"") for index in range(17)):
            header += struct.pack("<II", 8 + 17 * 8 + len(body), len(lump))
            body += lump
        (self.folder / "big.bsp").write_bytes(header + body)
        self.command_refuses("big.bsp", "big.bsp", "more triangles or vertices than the limit")

    def test_options(self) -> None:
        for number, (data, cause) in enumerate([*documents("options"), (bytes(2 << 20), "the limit")]):
            with self.subTest(number=number):
                (self.folder / "options.xml").write_bytes(data)
                self.game_goes_on_without("options.xml", cause, "--options", "options.xml")

    def test_an_archives_entries(self) -> None:
        for packed, size, cause in ((deflated(bytes(1 << 20), 4000), 4000 << 20, "larger than the limit"),
                                    (deflated(bytes(1 << 20), 1000), 1000 << 20, NO_MEMORY),
                                    (deflated(b"", 1), 1000 << 20, "its size is impossible"),
                                    (deflated(bytes(1 << 20), 4000), 100, "fails its checksum")):
            with self.subTest(cause):
                (self.folder / "mods/mod.zip").write_bytes(zip_of("big.dat", packed, size))
                self.game_goes_on_without("big.dat", cause)
                (self.folder / "level.pk3").write_bytes(zip_of("big.bsp", packed, size))
                self.command_refuses("level.pk3", "big.bsp", cause)

    def test_an_archive_of_too_many_files(self) -> None:
        """Each name stands for all the folders above it too."""
        with zipfile.ZipFile(self.folder / "mods/mod.zip", "w") as archive:
            for number in range(35_000):
                archive.writestr(f"{number}/" + "a/" * 29 + "b", "")
        self.game_goes_on_without("mod.zip", "more files than the limit")

    def test_a_map_of_very_many_elements(self) -> None:
        path = self.folder / "many.tmx"
        path.write_bytes(b"<map>" + b"<a/>" * 9_000_000)
        self.command_refuses(path.name, path.name, NO_MEMORY)
        os.truncate(path, 300 << 20)
        self.command_refuses(path.name, path.name, "larger than the limit")


if __name__ == "__main__":
    unittest.main()
