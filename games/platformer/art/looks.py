"""The four looks. Scenery is painted in a few stand-in ramps, which each look fills with its own colours."""
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore[import]

from art.palette import TONES, Ramp, colour_table
from art.picture import Picture

ROCK, TURF, LIQUID = Ramp.RUST, Ramp.MOSS, Ramp.DUSK
SKY, CLOUD, FAR, MIDDLE, NEAR = Ramp.NIGHT, Ramp.PINK, Ramp.DUSK, Ramp.MOSS, Ramp.RUST

# Each ramp runs from dark to light through the given colours.
Colours = dict[Ramp, str]

GROUND: dict[str, Colours] = {
    "meadow": {ROCK: "2b1a2b 452836 653c3c 8c5843 b57e52 dbaa6e",
               TURF: "123a3a 1a6044 2c8c45 56b947 9be052 e2f88a",
               LIQUID: "1c3a8c 2168cc 2fa3ee d6fdff"},
    "cave": {ROCK: "0e0b20 1d1838 2f2a57 48467c 6a6fa6 9ba6d0",
             TURF: "0d2738 11485a 16787c 25b09c 66e6bd ccffe6",
             LIQUID: "701a3f d8402e f7a028 fff8c4"},
    "ruins": {ROCK: "2a1430 4a2440 7a3f4c b0675a dc9a6c f8d296",
              TURF: "3a1230 7a1f38 bb3a35 ea6f2f fbab3e ffe680",
              LIQUID: "1c1038 38297a 6a5ac0 ffd0b8"},
    "peak": {ROCK: "0d1028 1a2142 2a3860 425884 6585ac 9bbcd8",
             TURF: "2c3c78 5470b4 86a8de b8d6f4 e4f4ff ffffff",
             LIQUID: "0e1a48 1c4a8c 3c9cd0 d6fdff"},
}

DISTANCE: dict[str, Colours] = {
    "meadow": {SKY: "3f8fe6 6cc0f4 c9f0f4", CLOUD: "93c4ee cfe8fa ffffff", FAR: "6a9ad6 88b6e2 eef8ff",
               MIDDLE: "4e9cab 68b8a8 a5dcaa", NEAR: "235e6b 338274 74bd7e"},
    "cave": {SKY: "0c0a20 1b1a48 27467a", CLOUD: "2a3c80 3f8cc0 b0f4f4", FAR: "181a44 24306a 31508a",
             MIDDLE: "131232 1e2050 30407a", NEAR: "0b091c 151330 262552"},
    "ruins": {SKY: "46307c b8548c f88c70 ffdc94", CLOUD: "94488c ea7c84 ffd8a8", FAR: "a45488 cc6c88 ffb894",
              MIDDLE: "733c78 934a7e d87c84", NEAR: "3a2050 542a60 94486c"},
    "peak": {SKY: "080a24 16205a 34528c", CLOUD: "1c3c6c 24908c 90f4c0", FAR: "222f68 3a5090 a8c4ec",
             MIDDLE: "1a2454 283a74 607cb4", NEAR: "0c1434 162850 4a68a0"},
}


def _ramp(text: str) -> NDArray[np.uint8]:
    stops = np.array([list(bytes.fromhex(colour + "ff")) for colour in text.split()])
    places = np.linspace(0, len(stops) - 1, TONES)
    channels = [np.interp(places, range(len(stops)), channel) for channel in stops.T]
    return np.asarray(np.round(np.stack(channels, axis=1)), np.uint8)


def save(picture: Picture, colours: Colours, path: Path) -> None:
    table = colour_table()
    for ramp, text in colours.items():
        table[ramp] = _ramp(text)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(table[picture.ramp, picture.tone]).save(path, optimize=True)
