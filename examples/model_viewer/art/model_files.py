"""Writers of the least of MD3 and GLB that an animated model needs. Space has y up, and models face +z."""

import json
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Mesh:
    points: Array
    normals: Array
    uvs: Array
    triangles: Array  # Anticlockwise.


@dataclass
class Skeleton:
    """A chain of bones, each the child of the last, that turn about y."""

    names: list[str]
    places: Array
    bones: Array  # Four for each vertex.
    weights: Array


def to_quake(vectors: Array) -> Array:
    return vectors[..., [2, 0, 1]]


def md3(mesh: Mesh, frames: list[tuple[Array, Array]], picture: str, tag: str, tag_places: Array) -> bytes:
    """Each frame is points and normals."""
    shapes, headers = b"", b""
    for points, normals in frames:
        points, (x, y, z) = to_quake(points), to_quake(normals).T
        angles = np.stack([np.arccos(np.clip(z, -1, 1)), np.arctan2(y, x)])
        tilt, turn = np.round(angles * 128 / np.pi).astype(int) % 256
        rows = np.column_stack([np.round(points * 64).astype(int), tilt | turn << 8])
        shapes += rows.astype("<u2").tobytes()
        radius = np.linalg.norm(points, axis=1).max()
        headers += struct.pack("<10f16x", *points.min(0), *points.max(0), 0, 0, 0, radius)
    tags = b"".join(
        struct.pack("<64s12f", tag.encode(), *at, *np.eye(3).flat) for at in to_quake(tag_places)
    )
    tables = [
        mesh.triangles[:, ::-1].astype("<u4").tobytes(),
        struct.pack("<64si", picture.encode(), 0),
        mesh.uvs.astype("<f4").tobytes(),
        shapes,
    ]
    counts = (len(frames), 1, len(mesh.points), len(mesh.triangles))
    surface = struct.pack("<4s64s10i", b"IDP3", b"body", 0, *counts, *np.cumsum([108, *map(len, tables)]))
    parts = [headers, tags, surface + b"".join(tables)]
    offsets = np.cumsum([108, *map(len, parts)])
    return struct.pack("<4si64x9i", b"IDP3", 15, 0, len(frames), 1, 1, 0, *offsets) + b"".join(parts)


class Gltf:
    def __init__(self) -> None:
        self.binary = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def view(self, data: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def accessor(self, rows: Array) -> int:
        is_float = rows.dtype.kind == "f"
        rows = rows.reshape(len(rows), -1).astype("<f4" if is_float else "<u2")
        self.accessors.append({
            "bufferView": self.view(rows.tobytes()),
            "componentType": 5126 if is_float else 5123,
            "count": len(rows),
            "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]],
            "min": rows.min(0).tolist(),
            "max": rows.max(0).tolist(),
        })
        return len(self.accessors) - 1

    def animation(self, name: str, times: Array, yaws: Array) -> dict[str, Any]:
        clock = self.accessor(times)
        turns = [np.column_stack([0 * yaw, np.sin(yaw / 2), 0 * yaw, np.cos(yaw / 2)]) for yaw in yaws.T]
        return {
            "name": name,
            "samplers": [{"input": clock, "output": self.accessor(turn)} for turn in turns],
            "channels": [
                {"sampler": i, "target": {"node": i + 1, "path": "rotation"}} for i in range(len(turns))
            ],
        }


def glb(mesh: Mesh, skeleton: Skeleton, animations: dict[str, tuple[Array, Array]], png: bytes) -> bytes:
    """Each animation is times, and at each of them a yaw for every bone."""
    file = Gltf()
    steps = np.diff(skeleton.places, axis=0, prepend=0)
    bones: list[dict[str, Any]] = [
        {"name": name, "translation": step.tolist()} for name, step in zip(skeleton.names, steps)
    ]
    for index, bone in enumerate(bones[:-1]):
        bone["children"] = [index + 2]
    binds = np.tile(np.eye(4), (len(bones), 1, 1))
    binds[:, 3, :3] = -skeleton.places
    columns = {"POSITION": mesh.points, "NORMAL": mesh.normals, "TEXCOORD_0": mesh.uvs}
    columns |= {"JOINTS_0": skeleton.bones, "WEIGHTS_0": skeleton.weights}
    attributes = {name: file.accessor(rows) for name, rows in columns.items()}
    indices = file.accessor(mesh.triangles.ravel())
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "body", "mesh": 0, "skin": 0}, *bones],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}],
        "skins": [{"joints": list(range(1, len(bones) + 1)), "inverseBindMatrices": file.accessor(binds)}],
        "animations": [file.animation(name, *keys) for name, keys in animations.items()],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": file.view(png), "mimeType": "image/png"}],
        "accessors": file.accessors,
        "bufferViews": file.views,
        "buffers": [{"byteLength": len(file.binary)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(file.binary), b"BIN") + file.binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
