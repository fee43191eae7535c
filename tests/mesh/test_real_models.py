"""Other people's models, from Debian's assimp-testmodels and openarena-085-data."""
import unittest
from pathlib import Path

import numpy as np

from command import InFolder, read_picture, tickwell

ASSIMP = Path("/usr/share/assimp/models")
ARCHIVE = Path("/usr/share/games/openarena/baseoa/pak6-patch085.pk3")
# What is invalid on purpose, is shorter than its header says, or has only points and lines.
REFUSED = """
    invalid/empty invalid/malformed.obj TestNoRootNode SchemaFailures IndexOutOfRange issue_3269 wrongTypes
    BoxWithInfinites RecursiveNodes MissingBin testpoints point_cloud testline
    Mode_00 Mode_01 Mode_02 Mode_03 Mode_07 Mode_08 Mode_09 Mode_10 glTF/BoxTextured-glTF-Binary
""".split()


def width_and_height(mask):
    return mask.any(axis=0).sum(), mask.any(axis=1).sum()


class RealModels(InFolder):
    def draw(self, model, frame=0):
        result = tickwell("asset", "convert", model, self.folder / "out.png", "--frame", frame)
        self.assertEqual(result.returncode, 0, result.stderr)
        return read_picture(self.folder / "out.png").astype(int)

    def archive(self):
        """Away from whatever other archives of the game are installed."""
        (self.folder / ARCHIVE.name).symlink_to(ARCHIVE)
        return self.folder / ARCHIVE.name

    def outline(self, model, frame):
        mask = self.draw(model, frame)[..., 3] > 127
        self.assertFalse(mask[[0, -1]].any() or mask[:, [0, -1]].any(), "it touches the edge")
        self.assertGreater(mask.mean(), 0.04)
        return mask

    def test_a_gltf_skin_bends_its_top_to_the_left_and_keeps_its_foot(self):
        """Its upper joint has turned a right angle about z after a second, and back after two."""
        model = ASSIMP / "glTF2/simple_skin/simple_skin.gltf"
        straight, bent = self.outline(model, 0), self.outline(model, 30)
        self.assertLess(np.flatnonzero(bent.any(axis=0))[0], np.flatnonzero(straight.any(axis=0))[0] - 80)
        self.assertLess(width_and_height(bent)[1], width_and_height(straight)[1] * 0.85)
        self.assertAlmostEqual(*(np.flatnonzero(mask.any(axis=1))[-1] for mask in (straight, bent)), delta=3)

    def test_a_gltf_morphs_to_a_slab(self):
        model = ASSIMP / "glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf"
        cube, slab = self.outline(model, 0), self.outline(model, 45)
        self.assertLess(slab.sum(), cube.sum() * 0.6)
        self.assertLess((slab & ~cube).sum(), 200)

    def test_a_3ds_turns_the_node_that_is_animated_and_no_other(self):
        model = ASSIMP / "3DS/CameraRollAnimWithChildObject.3ds"
        changed = self.outline(model, 0) != self.outline(model, 60)
        self.assertEqual(changed[:300].sum(), 0)
        self.assertGreater(changed[300:].sum(), 4000)

    def test_an_md3_moves_further_the_more_frames_pass(self):
        model = self.archive() / "models/players/smarine/lower.md3"
        first, second, later = (self.outline(model, frame) for frame in (10, 11, 20))
        self.assertGreater((first != second).sum(), 300)
        self.assertGreater((first != later).sum(), (first != second).sum())

    def test_a_level_fills_the_picture_with_lit_walls(self):
        picture = self.draw(self.archive() / "maps/ps9ctf.bsp")
        self.assertTrue((picture[..., 3] == 255).all())
        self.assertLess((picture[..., :3].max(axis=2) == 0).mean(), 0.01)
        self.assertGreater(len(np.unique(picture @ [65536, 256, 1, 0])), 2000)
        # It starts in the red team's base, which only its lightmap colours.
        self.assertGreater((picture[..., 0] - picture[..., 1]).mean(), 10)

    def test_each_of_assimps_models_loads_or_is_refused_by_name(self):
        endings = (".obj", ".gltf", ".glb", ".3ds")
        models = [path for path in ASSIMP.rglob("*") if path.suffix.lower() in endings]
        self.assertGreater(len(models), 80)
        for model in models:
            with self.subTest(model):
                result = tickwell("asset", "info", model)
                is_refused = any(part in str(model) for part in REFUSED)
                self.assertEqual(result.returncode, is_refused, result.stderr)
                self.assertIn(f"{model}: " if is_refused else "triangles: ", result.stderr + result.stdout)


if __name__ == "__main__":
    assert ASSIMP.is_dir() and ARCHIVE.is_file(), "run scripts/packages test-all"
    unittest.main()
