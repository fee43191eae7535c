"""Turns written music into a stereo loop.

Time is counted in steps, sixteen to a bar. There are three notations, and in each `|` parts the bars:

    melody   "A4:6 C5:2 -:4 E5:4"   a note or a rest, and its steps
    chords   "Am | F G | C"         the chords of a bar share it equally
    rhythm   "X..x o.x- ...."       a step each: X, x and o are loud to soft hits, - holds, . rests

A figure is a rhythm with digits for hits. They pick the chord's notes: 0 the root, 1 the third, 2 the fifth,
3 the root an octave up, and so on.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from art import studio, synth
from art.instruments import Instrument
from art.synth import Signal

BAR = 16
QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "dim": (0, 3, 6), "sus": (0, 5, 7), "5": (0, 7, 12)}
VELOCITIES = {"X": 1.0, "x": 0.65, "o": 0.35}


@dataclass(frozen=True)
class Note:
    step: int
    steps: int
    key: int
    velocity: float = 1.0


@dataclass(frozen=True)
class Chord:
    root: int  # 0 is C
    intervals: tuple[int, ...]

    def holds(self, key: int) -> bool:
        return any((key - self.root - interval) % 12 == 0 for interval in self.intervals)


# The chord at each step.
Harmony = list[Chord]


def melody(text: str) -> list[Note]:
    notes = []
    step = 0
    for number, bar in enumerate(text.split("|"), 1):
        for word in bar.split():
            name, steps = word.split(":")
            if name != "-":
                notes.append(Note(step, int(steps), synth.key(name), 1.0 if step % 4 == 0 else 0.9))
            step += int(steps)
        if step != number * BAR:
            raise ValueError(f'bar {number}, "{bar.strip()}", does not have {BAR} steps')
    return notes


def chords(text: str) -> Harmony:
    harmony = []
    for bar in text.split("|"):
        for name in bar.split():
            match = re.fullmatch(r"([A-G][#b]?)(.*)", name)
            if not match or match[2] not in QUALITIES or BAR % len(bar.split()):
                raise ValueError(f'cannot read the chords "{bar.strip()}"')
            chord = Chord(synth.key(match[1] + "0") % 12, QUALITIES[match[2]])
            harmony += [chord] * (BAR // len(bar.split()))
    return harmony


def _hits(pattern: str, steps: int) -> list[tuple[int, int, str]]:
    """The step, length and mark of each hit, with the pattern repeated to fill `steps`."""
    marks = re.sub(r"[\s|]", "", pattern)
    if steps % len(marks):
        raise ValueError(f'"{pattern}" does not fit {steps} steps')
    found = re.finditer(r"[^.-]-*", marks * (steps // len(marks)))
    return [(hit.start(), len(hit[0]), hit[0][0]) for hit in found]


def rhythm(pattern: str, bars: int = 1) -> list[Note]:
    return [Note(step, steps, 60, VELOCITIES[mark]) for step, steps, mark in _hits(pattern, bars * BAR)]


def figure(harmony: Harmony, pattern: str, lowest: str) -> list[Note]:
    """A bass line or an arpeggio, with each root in the octave that starts at `lowest`."""
    notes = []
    floor = synth.key(lowest)
    for step, steps, mark in _hits(pattern, len(harmony)):
        chord = harmony[step]
        octave, index = divmod(int(mark), len(chord.intervals))
        key = floor + (chord.root - floor) % 12 + chord.intervals[index] + 12 * octave
        notes.append(Note(step, steps, key, 1.0 if step % 4 == 0 else 0.8))
    return notes


def voicing(harmony: Harmony, pattern: str, lowest: str) -> list[Note]:
    """Whole chords in a rhythm. All stay within one octave, so the voices move as little as they can."""
    keys = range(synth.key(lowest), synth.key(lowest) + 12)
    hits = rhythm(pattern, len(harmony) // BAR)
    return [replace(hit, key=key) for hit in hits for key in keys if harmony[hit.step].holds(key)]


def second_voice(tune: list[Note], harmony: Harmony) -> list[Note]:
    """Under each note, the nearest note of the chord that makes a third, a fourth, a fifth or a sixth."""
    notes = []
    for note in tune:
        keys = [note.key - gap for gap in (3, 4, 5, 8, 9, 7) if harmony[note.step].holds(note.key - gap)]
        notes.append(replace(note, key=keys[0] if keys else note.key - 12))
    return notes


def transposed(notes: list[Note], semitones: int) -> list[Note]:
    return [replace(note, key=note.key + semitones) for note in notes]


@dataclass
class Track:
    instrument: Instrument
    level: float  # loudness in decibels, against the other tracks
    pan: float = 0.0
    spread: float = 0.0  # how far successive notes go to either side of `pan`
    reverb: float = 0.0
    echo: float = 0.0
    duck: float = 0.0  # how much of its level it gives up on each beat, to make room for the drums
    notes: list[Note] = field(default_factory=list)

    def play(self, bar: int, notes: list[Note]) -> None:
        self.notes += [replace(note, step=note.step + bar * BAR) for note in notes]


def _render_track(track: Track, step_frames: int, length: int) -> Signal:
    @cache
    def sound(key: int, steps: int) -> Signal:
        return track.instrument(synth.hertz(key), steps * step_frames / synth.RATE)

    stereo = np.zeros((2, length))
    for index, note in enumerate(track.notes):
        position = track.pan + track.spread * (-1) ** index
        placed = studio.pan(sound(note.key, note.steps) * note.velocity, position)
        stereo[:, (note.step * step_frames + np.arange(placed.shape[1])) % length] += placed
    in_beat = np.arange(length) % (4 * step_frames) / (4 * step_frames)
    dip = np.interp(in_beat, (0, 0.1, 0.55, 0.97, 1), (1, 0.9, 0, 0, 1))
    return studio.at_loudness(stereo * (1 - track.duck * dip), track.level)


def render(tracks: list[Track], tempo: float, bars: int, decibels: float, room: float = 1.8) -> Signal:
    """Mixes `bars` bars at `tempo` beats a minute. Whatever rings past the end is heard at the start."""
    step_frames = synth.frames(15 / tempo)
    length = bars * BAR * step_frames
    dry, to_reverb, to_echo = np.zeros((3, 2, length))
    for track in (track for track in tracks if track.notes):
        stereo = _render_track(track, step_frames, length)
        dry += stereo
        to_reverb += stereo * track.reverb
        to_echo += stereo * track.echo
    mix = dry + studio.reverb(to_reverb, room) + studio.echo(to_echo, 3 * step_frames)
    return studio.limit(studio.at_loudness(studio.without_rumble(mix), decibels))
