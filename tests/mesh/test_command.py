"""`tickwell asset` and the viewer on models written here, and what a game links."""
import json
import os
import struct
import subprocess
import unittest
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

from command import InFolder, read_picture, tickwell

PROGRAMS = Path(os.environ["TICKWELL_COMMAND"]).parent
ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / "examples/model_viewer/assets"
SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3 4/4"


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, timeout=120)


def hue(pixel):
    return "".join(letter for letter, level in zip("rgb", pixel) if level > 100)


class Command(InFolder):
    def put(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def put_flag(self, name):
        """Red above blue."""
        pixels = np.repeat(np.array([[[255, 0, 0]], [[0, 0, 255]]], np.uint8), 8, axis=0)
        Image.fromarray(pixels).save(self.put(name, b""), "PNG")

    def put_gltf(self, indices):
        corners = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], "<f4")
        uvs = np.array([[0, 1], [1, 1], [1, 0], [0, 0]], "<f4")
        self.put("set/data/My Buffer.bin", corners.tobytes() + uvs.tobytes() + struct.pack("<6H", *indices))
        self.put_flag("set/é flag.png")
        columns = [(0, 5126, 4, "VEC3"), (48, 5126, 4, "VEC2"), (80, 5123, 6, "SCALAR")]
        primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}
        return self.put("set/sign.gltf", "\ufeff" + json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [primitive]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "%C3%A9%20flag.png"}],
            "buffers": [{"uri": "data/My%20Buffer.bin", "byteLength": 92}],
            "bufferViews": [{"buffer": 0, "byteLength": 92}],
            "accessors": [
                {"bufferView": 0, "byteOffset": at, "componentType": kind, "count": count, "type": shape}
                for at, kind, count, shape in columns
            ],
        }))

    def pack(self, name, folder):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(folder))
        return self.folder / name

    def assert_shows_the_flag(self, model):
        picture = read_picture(self.convert(model, "out.png"))
        self.assertEqual([hue(picture[y, 400]) for y in (150, 450)], ["r", "b"])
        rows = np.flatnonzero(picture[..., 3].any(axis=1))
        self.assertTrue(0 < rows[0] and rows[-1] < 599 and len(rows) > 500, "it is not framed to fit")

    def assert_fails(self, message, *arguments, **options):
        result = tickwell("asset", *arguments, **options)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, message)

    def test_an_obj_finds_its_files_as_a_windows_artist_named_them(self):
        self.put("é set/Sign.MTL", "\ufeffnewmtl skin\r\nKd 0 0 0\r\nmap_Kd MAPS\\the flag.png\r\n")
        self.put_flag("é set/maps/The Flag.PNG")
        model = self.put("é set/sign.OBJ", ("\ufeffmtllib sign.mtl\n" + SQUARE).replace("\n", "\r\n"))
        self.assert_shows_the_flag(model)
        self.assert_shows_the_flag(self.pack("set.zip", model.parent) / "sign.OBJ")

    def test_bytes_that_are_not_utf8_in_a_comment_or_a_materials_name_are_kept(self):
        self.put("sign.mtl", b"# \xa9 2007\nnewmtl sk\xe6n\nKd 0 0 0\nmap_Kd flag.png\n")
        self.put_flag("flag.png")
        square = SQUARE.encode().replace(b"skin", b"sk\xe6n")
        self.assert_shows_the_flag(self.put("sign.obj", b"mtllib sign.mtl\n" + square))

    def test_a_gltf_finds_its_buffer_and_picture_by_uri(self):
        model = self.put_gltf([0, 1, 2, 0, 2, 3])
        self.assert_shows_the_flag(model)
        self.assert_shows_the_flag(self.pack("set.pk3", model.parent))
        (self.folder / "set/data/My Buffer.bin").unlink()
        self.assert_fails('sign.gltf: its buffer "data/My%20Buffer.bin" is not beside it', "info", model)

    def test_a_missing_texture_or_material_warns_and_draws_without_it(self):
        model = self.put("sign.obj", "mtllib sign.mtl\n" + SQUARE)
        self.assertIn("sign.obj: materials sign.mtl: not found", tickwell("asset", "info", model).stderr)
        self.put("sign.mtl", "newmtl skin\nKd 0 1 0\nmap_Kd lost.png\n")
        result = tickwell("asset", "convert", model, self.folder / "out.png")
        self.assertEqual(result.returncode, 0)
        self.assertIn("sign.obj: texture lost.png: not found", result.stderr)
        self.assertEqual(hue(read_picture(self.folder / "out.png")[300, 400]), "g")

    def test_a_damaged_file_is_named_and_nothing_is_written(self):
        koi = (MODELS / "koi.glb").read_bytes()
        for model, message in [
            (self.put_gltf([0, 1, 2, 0, 2, 4]), "sign.gltf: a triangle names a vertex"),
            (self.put("a.obj", "v 0 0 0\nf 1 2 3\n"), "a.obj: .*index"),
            (self.put("b.glb", koi[:-100]), "b.glb: the file is truncated"),
            (self.put("c.3ds", "text"), "c.3ds: not a 3DS file"),
            (self.put("d.bsp", ""), "d.bsp: the file is empty"),
            (self.put("e.pk3", "text"), "e.pk3: it is not a zip"),
            (self.pack("f.pk3", MODELS) / "Koi.md3", 'f.pk3: Koi.md3: not found .*"koi.md3"'),
        ]:
            self.assert_fails(message, "convert", model, self.folder / "out.png")
        self.assert_fails("koi.md3: there is no frame 20; the last is 19", "convert", MODELS / "koi.md3",
                          self.folder / "out.png", "--frame", 20)
        self.assert_fails('koi.glb: it has no animation "fly"', "convert", MODELS / "koi.glb",
                          self.folder / "out.png", "--animation", "fly")
        self.assertFalse((self.folder / "out.png").exists())

    def test_info_lists_animations_and_joints(self):
        lines = tickwell("asset", "info", MODELS / "koi.glb").stdout.splitlines()
        expected = ["kind: model", "format: glb", "triangles: 1020", "textures: 1", "bones: 6",
                    "animations: 2", "animation: swim, 41 frames, 1.333 seconds", "joint: tail"]
        self.assertEqual([line for line in expected if line not in lines], [])

    def test_without_assimp_the_error_says_so_and_the_rest_works(self):
        without = {**os.environ, "TICKWELL_ASSIMP": str(self.folder / "nothing.so")}
        self.assert_fails("koi.glb: reading it needs Assimp, which is absent. Install .*libassimp", "info",
                          MODELS / "koi.glb", env=without)
        self.assertEqual(tickwell("asset", "info", MODELS / "koi.md3", env=without).returncode, 0)
        self.assertNotIn("assimp", run("readelf", "--dynamic", PROGRAMS / "tickwell").stdout)

    def test_the_viewer_flies_through_a_named_level_and_replays(self):
        viewer = [PROGRAMS / "model_viewer", self.pack("my level.pk3", MODELS), "--headless"]
        keys = self.put("keys.txt", "0 down w\n")
        shots = [self.folder / name for name in ("still.png", "flown.png", "replayed.png")]
        record = self.folder / "r.twr"
        runs = [["--ticks=40"], ["--ticks=40", "--input", keys, "--record", record], ["--replay", record]]
        for flags, shot in zip(runs, shots):
            result = run(*viewer, *flags, "--screenshot", shot)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
        still, flown, replayed = map(read_picture, shots)
        self.assertEqual(tuple(still[60, 480, :3]), (132, 184, 236))
        self.assertGreater((still != flown).any(axis=2).mean(), 0.5)
        self.assertTrue((flown == replayed).all())
        result = run(PROGRAMS / "model_viewer", self.folder / "none.obj", "--headless")
        self.assertEqual(result.returncode, 1)
        self.assertIn("none.obj", result.stderr)

    def test_a_2d_game_links_nothing_of_the_module(self):
        ours = "tw_model_import|tw_mesh_soft|tw_format_model"
        self.assertRegex(run("nm", PROGRAMS / "model_viewer").stdout, ours)
        for game in ("hello", "platformer", "triangle"):
            symbols = run("nm", PROGRAMS / game).stdout
            self.assertIn("tw_run", symbols)
            self.assertNotRegex(symbols, ours + "|tw_model_|tw_raster_|tw_scenery_")

    def test_the_assets_pick_the_format(self):
        script = f'include("{ROOT}/cmake/TickwellFormats.cmake")\n' + (
            f'tickwell_pick_formats(picked "{self.folder}/assets")\nmessage("${{picked}}")'
        )
        self.put("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n" + script)

        def picked(name):
            self.put(f"assets/{name}", b"")
            result = run("cmake", "-GNinja", "-S", self.folder, "-B", self.folder / "build")
            return set(result.stderr.strip().split(";"))

        self.assertEqual(picked("notes.txt"), {"zip"})
        self.assertEqual(picked("Ship.GLB"), {"zip", "model", "png", "jpeg"})


if __name__ == "__main__":
    unittest.main()
