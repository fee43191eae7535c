"""Writes ../assets/koi.*: one fish, as a skinned GLB and as an MD3 whose frames are that skin's poses."""

from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import]

from model_files import Array, Mesh, Skeleton, glb, md3

ASSETS = Path(__file__).parent.parent / "assets"
FRAMES, FRAME_RATE = 20, 15
NOSE, TAIL = 30.0, -22.0
SPINE = np.array([14.0, 5, -4, -12, -20, -28])
BODY_ROWS = 0.75  # Of the picture; the fins have the rest.


def sheet(points: Array, uvs: Array) -> Mesh:
    """From a grid of points."""
    rows, columns = points.shape[:2]
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles = (corner + [0, 1, columns, 1, columns + 1, columns]).reshape(-1, 3)
    normals = np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0)).reshape(-1, 3) + [0, 0, 1e-9]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return Mesh(points.reshape(-1, 3), normals, uvs.reshape(-1, 2), triangles)


def body() -> Mesh:
    along, around = np.meshgrid(np.linspace(0, 1, 22) ** 1.5, np.linspace(0, 1, 15), indexing="ij")
    girth = np.sqrt(1 - (1 - np.minimum(along / 0.34, 1)) ** 2)
    girth *= 1 - 0.8 * np.maximum(along / 0.66 - 0.515, 0) ** 1.5
    angle = around * 2 * np.pi
    x = np.sin(angle) * girth * -6.4 * (1 - along**6)
    points = np.stack([x, np.cos(angle) * girth * -8.2, NOSE + (TAIL - NOSE) * along], -1)
    mesh = sheet(points, np.stack([along, (0.01 + around * 0.98) * BODY_ROWS], -1))
    mesh.normals[:15] = [0, 0, 1]
    return mesh


def fin(roots: list[list[float]], tips: list[list[float]]) -> list[Mesh]:
    """Both faces of a fin, whose two edges are quadratic curves."""
    out, across = np.meshgrid(np.linspace(0, 1, 4), np.linspace(0, 1, 7), indexing="ij")
    curve = np.stack([(1 - across) ** 2, 2 * across * (1 - across), across**2], -1)
    points = curve @ np.array(roots) * (1 - out[..., None]) + curve @ np.array(tips) * out[..., None]
    uvs = np.stack([0.02 + across * 0.96, BODY_ROWS + 0.03 + out * 0.19], -1)
    return [sheet(points, uvs), sheet(points[:, ::-1], uvs[:, ::-1])]


def fish() -> Mesh:
    parts = [body()]
    parts += fin([[0, 1.7, -20], [0, 0, -20], [0, -1.7, -20]], [[0, 11, -38], [0, 0, -23], [0, -10, -37]])
    parts += fin([[0, 7.5, 11], [0, 7, 0], [0, 4, -11]], [[0, 13.5, 5], [0, 11, -4], [0, 7, -15]])
    for side in (-1, 1):
        parts += fin(
            [[4 * side, -4, 18], [4.2 * side, -4, 16], [4.4 * side, -4, 14]],
            [[16 * side, -8, 13], [16 * side, -9, 6], [8 * side, -7, 6]],
        )
        parts += fin(
            [[2 * side, -6, 1], [2 * side, -5.8, 0], [2 * side, -5.6, -2]],
            [[7 * side, -11, -4], [6 * side, -12, -8], [3 * side, -8, -8]],
        )
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    return Mesh(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.uvs for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts)]),
    )


def picture() -> Image.Image:
    v, u = (np.mgrid[:512, :512] + 0.5) / 512
    angle = v / BODY_ROWS * 2 * np.pi
    color = np.zeros((512, 512, 3)) + [250, 244, 232]
    blotch = np.sin(u * 17 + 0.6 + np.sin(angle * 2) * 1.3) + np.sin(angle * 3 + u * 7) * 0.4
    blotch -= np.cos(angle) * 1.1
    color[(blotch > 0.45) & (u > 0.025)] = [240, 84, 32]
    spot = np.sin(u * 31 + 1) * np.sin(angle * 4 + u * 13)
    color[(spot > 0.8) & (np.cos(angle) < 0.1) & (u > 0.25)] = [44, 40, 52]
    row = v * 56
    scale = np.hypot((u * 40 + np.floor(row) / 2) % 1, (row % 1 - 0.5) * 1.2)
    color *= np.where(u > 0.22, 1 - 0.13 * np.clip(scale, 0, 1) ** 3, 1)[..., None]
    color[abs(u - 0.21 + 0.03 * np.cos(angle) ** 2) < 0.003] *= 0.75
    eye = np.hypot((u - 0.085) * 60, (abs(angle - np.pi) - 1.2) * 5.2)
    color[eye < 1.6] = [226, 190, 110]
    color[eye < 1.1] = [16, 16, 24]
    out = (v[..., None] - BODY_ROWS) / (1 - BODY_ROWS)
    rays = 0.94 + 0.06 * np.sin(u * 90)
    fins = ([244, 120, 60] + out.clip(0, 1) ** 0.7 * [11, 130, 185]) * rays[..., None]
    return Image.fromarray(np.where(out > 0, fins, color).astype(np.uint8)).reduce(2).quantize(64)


def skeleton_of(mesh: Mesh) -> Skeleton:
    place = np.interp(-mesh.points[:, 2], -SPINE + 4, np.arange(len(SPINE)))
    first = np.minimum(place.astype(int), len(SPINE) - 2)
    return Skeleton(
        ["head", "chest", "belly", "hips", "stalk", "tail"],
        np.outer(SPINE, [0, 0, 1]),
        np.column_stack([first, first + 1, 0 * first, 0 * first]),
        np.column_stack([first + 1 - place, place - first, 0 * place, 0 * place]),
    )


def stroke(strength: float) -> Array:
    """A wave that runs down the spine, with its first pose again at the end."""
    phase = np.linspace(0, 2 * np.pi, FRAMES + 1)[:, None] - np.arange(len(SPINE)) * 0.9
    return np.sin(phase) * [0.08, 0.14, 0.2, 0.26, 0.32, 0.36] * strength


def posed(mesh: Mesh, skeleton: Skeleton, yaws: Array) -> tuple[Array, Array]:
    sums = np.cumsum(yaws)
    turns = np.array([[[np.cos(a), 0, np.sin(a)], [0, 1, 0], [-np.sin(a), 0, np.cos(a)]] for a in sums])
    steps = np.einsum("bij,bj->bi", turns[:-1], np.diff(skeleton.places, axis=0))
    joints = np.cumsum([skeleton.places[0], *steps], axis=0)
    bones, weights = skeleton.bones, skeleton.weights[..., None]
    from_bones = mesh.points[:, None] - skeleton.places[bones]
    points = np.einsum("vbij,vbj->vbi", turns[bones], from_bones) + joints[bones]
    normals = (np.einsum("vbij,vj->vbi", turns[bones], mesh.normals) * weights).sum(1)
    return (points * weights).sum(1), normals / np.linalg.norm(normals, axis=1, keepdims=True)


def main() -> None:
    mesh = fish()
    skeleton = skeleton_of(mesh)
    picture().save(ASSETS / "koi.png", optimize=True)
    times = np.arange(FRAMES + 1) / FRAME_RATE
    animations = {"swim": (times, stroke(1)), "dart": (times / 2.5, stroke(1.6))}
    (ASSETS / "koi.glb").write_bytes(glb(mesh, skeleton, animations, (ASSETS / "koi.png").read_bytes()))
    frames = [posed(mesh, skeleton, yaws) for yaws in stroke(1)[:-1]]
    mouths = np.array([points[0] for points, _ in frames])
    (ASSETS / "koi.md3").write_bytes(md3(mesh, frames, "koi.png", "tag_mouth", mouths))


if __name__ == "__main__":
    main()
