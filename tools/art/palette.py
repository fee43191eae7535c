"""The one palette that all of the games' pictures use.

A colour is a ramp and a tone from 0 (dark) to 5 (light). Each ramp leans to violet in its shadows and
to yellow in its lights, so shading a picture only ever means stepping along a ramp.
"""
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

TONES = 6


class Ramp(IntEnum):
    CLEAR = 0
    INK = 1
    STEEL = 2
    BLUE = 3
    RED = 4
    GOLD = 5
    GREEN = 6
    VIOLET = 7
    PINK = 8
    BONE = 9
    FIRE = 10
    # Dim ramps, for what lies behind the action.
    NIGHT = 11
    DUSK = 12
    MOSS = 13
    RUST = 14


_COLOURS = {
    Ramp.INK: "090714 090714 090714 090714 090714 090714",
    Ramp.STEEL: "1b1a35 30355a 4c5c87 748cb2 a9c2da ecf6fa",
    Ramp.BLUE: "141c4d 1c3a8c 2168cc 2fa3ee 6fe0fb d6fdff",
    Ramp.RED: "3a0f33 701a3f b3264a e84545 ff8360 ffc79e",
    Ramp.GOLD: "4f1f27 8f3a24 d4661f f7a028 ffd84d fff8c4",
    Ramp.GREEN: "0d2730 134a42 1a7d4f 3db554 94e35e e6fcae",
    Ramp.VIOLET: "1c1038 38195e 61278f 963fbf ca70e3 f2c0fa",
    Ramp.PINK: "5c0f45 a8125f f01e7e ff66a8 ffb8d9 ffffff",
    Ramp.BONE: "2e2230 54404a 856763 b59682 dfc6a5 fbf0d3",
    Ramp.FIRE: "701a3f b3264a ee5a2a f7a028 ffd84d ffffff",
    Ramp.NIGHT: "090714 0d0f26 11183a 152550 1a3766 23507c",
    Ramp.DUSK: "090714 120c24 1c1038 2b154b 3f1d5c 58296b",
    Ramp.MOSS: "090714 0a121f 0d1f2b 103037 154541 215d4b",
    Ramp.RUST: "090714 160b1c 260f24 3a162b 522030 6e3134",
}


def colour_table() -> NDArray[np.uint8]:
    """RGBA by ramp and tone."""
    table = np.zeros((len(Ramp), TONES, 4), np.uint8)
    for ramp, colours in _COLOURS.items():
        table[ramp] = [list(bytes.fromhex(colour + "ff")) for colour in colours.split()]
    return table
