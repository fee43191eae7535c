"""The parts of a subtractive synthesiser: curves, oscillators and filters.

A signal is a NumPy array of samples at RATE. Wherever a frequency is asked for, a curve of the signal's
length will do, which is how sweeps and vibrato are made. Oscillators are band-limited, so nothing aliases.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Curve = float | Signal
# Gives a filter's gain from each frequency's ratio to the cutoff.
Response = Callable[[Signal], Signal]

RATE = 48000
HIGHEST_PARTIAL = 16000.0
TABLE_SIZE = 8192
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Signal:
    """The time of each sample."""
    return np.arange(frames(seconds), dtype=np.float64) / RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def key(name: str) -> int:
    """The MIDI key of a note such as "A4", "F#5" or "Bb2"."""
    accidental = {"": 0, "#": 1, "b": -1}[name[1:-1]]
    return 12 * (int(name[-1]) + 1) + SEMITONES[name[0]] + accidental


def hertz(midi_key: float) -> float:
    return float(440 * 2 ** ((midi_key - 69) / 12))


def decay(seconds: float, time_constant: float) -> Signal:
    return np.asarray(np.exp(-clock(seconds) / time_constant))


def glide(seconds: float, start: float, end: float, time_constant: float) -> Signal:
    """A frequency that leaves `start` quickly and settles on `end`."""
    return start * np.power(end / start, 1 - decay(seconds, time_constant))


def contour(seconds: float, *points: tuple[float, float]) -> Signal:
    """Joins (time, value) points with lines that are straight to the ear. Values must be positive."""
    times, values = zip(*points)
    return np.exp(np.interp(clock(seconds), times, np.log(values)))


def vibrato(seconds: float, rate: float, semitones: float, delay: float = 0.0) -> Signal:
    """A factor for a frequency. It sets in after `delay`, as a player's would."""
    time = clock(seconds)
    depth = semitones * np.clip((time - delay) / 0.2, 0, 1)
    return np.asarray(np.exp2(depth * np.sin(2 * np.pi * rate * time) / 12))


def fade(signal: Signal, attack: float, release: float) -> Signal:
    """Starts and ends a signal at zero, so that it cannot click."""
    time = np.arange(len(signal), dtype=np.float64) / RATE
    edges = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return np.asarray(signal * np.sin(edges * np.pi / 2) ** 2)


def cycles(seconds: float, frequency: Curve) -> Signal:
    """The phase of an oscillator, in turns."""
    steps = np.broadcast_to(frequency, frames(seconds)) / RATE
    return np.subtract(np.cumsum(steps), steps)


def sine(seconds: float, frequency: Curve) -> Signal:
    return np.asarray(np.sin(2 * np.pi * cycles(seconds, frequency)))


def saw(seconds: float, frequency: Curve, phase: float = 0.0) -> Signal:
    """Reads a table that holds only the partials which the highest frequency has room for."""
    count = min(int(HIGHEST_PARTIAL / float(np.max(frequency))), TABLE_SIZE // 16)
    spectrum = np.zeros(count + 1, dtype=np.complex128)
    spectrum[1:] = -1j * TABLE_SIZE / np.pi / np.arange(1, count + 1)
    table = np.fft.irfft(spectrum, TABLE_SIZE)
    position = (cycles(seconds, frequency) + phase) % 1 * TABLE_SIZE
    return np.interp(position, np.arange(TABLE_SIZE + 1), np.append(table, table[0]))


def pulse(seconds: float, frequency: Curve, width: float = 0.5) -> Signal:
    return saw(seconds, frequency) - saw(seconds, frequency, width)


def unison(seconds: float, frequency: Curve, cents: float, voices: int = 3) -> Signal:
    """Saws detuned by up to `cents` either way. Their phases are spread so that they start uncorrelated."""
    total = np.zeros(frames(seconds))
    for index, offset in enumerate(np.linspace(-cents, cents, voices)):
        total += saw(seconds, frequency * 2 ** (offset / 1200), index * index * 0.137)
    return total / voices


def fm(seconds: float, frequency: Curve, ratio: float, depth: Curve) -> Signal:
    """A sine whose phase is bent by up to `depth` radians by another at `ratio` times its frequency."""
    angle = 2 * np.pi * cycles(seconds, frequency)
    return np.asarray(np.sin(angle + depth * np.sin(ratio * angle)))


def noise(seconds: float, seed: int) -> Signal:
    # RandomState, unlike Generator, promises the same numbers in every NumPy release.
    return np.random.RandomState(seed).uniform(-1, 1, frames(seconds))


def saturate(signal: Signal, drive: float) -> Signal:
    """Soft clipping, at four times the rate so that the new partials do not fold back."""
    length = len(signal)
    fine = np.fft.irfft(np.fft.rfft(signal), 4 * length) * 4
    return np.fft.irfft(np.fft.rfft(np.tanh(drive * fine)), length) / 4


def shape(signal: Signal, cutoff: Curve, response: Response) -> Signal:
    """Filters short overlapping windows, each with the cutoff of its moment."""
    size, hop = 1024, 256
    window = np.hanning(size + 1)[:-1]
    padded = np.pad(signal, size)
    windows = np.lib.stride_tricks.sliding_window_view(padded, size)[::hop]
    starts = np.arange(len(windows)) * hop
    cutoffs = np.broadcast_to(cutoff, len(signal))[np.clip(starts - size // 2, 0, len(signal) - 1)]
    ratios = np.fft.rfftfreq(size, 1 / RATE) / cutoffs[:, np.newaxis]
    filtered = np.fft.irfft(np.fft.rfft(windows * window) * response(ratios)) * window
    total = np.zeros(len(padded))
    for start, piece in zip(starts, filtered):
        total[start:start + size] += piece
    return total[size:-size] * hop / float(np.sum(window**2))


def _two_poles(ratio: Signal, resonance: float) -> Signal:
    return np.asarray(1 / np.hypot(1 - ratio**2, ratio / resonance))


def lowpass(signal: Signal, cutoff: Curve, resonance: float = 0.707) -> Signal:
    """18 dB an octave."""
    def response(ratio: Signal) -> Signal:
        return np.asarray(_two_poles(ratio, resonance) / np.hypot(1, ratio / 2))

    return shape(signal, cutoff, response)


def highpass(signal: Signal, cutoff: Curve) -> Signal:
    return shape(signal, cutoff, lambda ratio: _two_poles(ratio, 0.707) * ratio**2)


def bandpass(signal: Signal, centre: Curve, resonance: float = 1.0) -> Signal:
    return shape(signal, centre, lambda ratio: _two_poles(ratio, resonance) * ratio / resonance)


def layer(*parts: tuple[float, float, Signal]) -> Signal:
    """Adds up (start in seconds, peak in decibels, signal) parts, each with click-free ends."""
    total = np.zeros(max(frames(start) + len(signal) for start, _, signal in parts))
    for start, decibels, signal in parts:
        piece = fade(signal, 0.001, 0.01)
        total[frames(start):frames(start) + len(piece)] += piece * gain(decibels) / np.max(np.abs(piece))
    return total
