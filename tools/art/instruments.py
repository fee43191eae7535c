"""Instruments for the sequencer. Each takes a frequency and how long the key is held, and gives one note.

A note may ring on after its key is released. Drums ignore what does not apply to them. Levels do not matter
here: the sequencer sets each track by its measured loudness.
"""

from collections.abc import Callable

import numpy as np

from art.synth import (
    Signal, bandpass, clock, contour, decay, fade, fm, glide, highpass, layer, lowpass, noise, pulse,
    saturate, saw, sine, unison, vibrato,
)

Instrument = Callable[[float, float], Signal]


def lead(frequency: float, held: float) -> Signal:
    """A singing pulse wave with a bright attack."""
    length = held + 0.03
    pitch = frequency * vibrato(length, 5.6, 0.22, 0.16) * glide(length, 0.975, 1, 0.012)
    tone = pulse(length, pitch, 0.3) + 0.8 * unison(length, pitch, 8, 2)
    tone = lowpass(tone, glide(length, 7000, 3400, 0.12))
    return fade(tone * (0.72 + 0.28 * decay(length, 0.1)), 0.004, 0.06)


def brass(frequency: float, held: float) -> Signal:
    length = held + 0.05
    pitch = frequency * vibrato(length, 5.2, 0.16, 0.22)
    tone = unison(length, pitch, 11) + 0.5 * saw(length, pitch) + 0.2 * saw(length, pitch / 2)
    return fade(lowpass(tone, contour(length, (0, 1100), (0.045, 5200), (0.4, 2800)), 1.1), 0.01, 0.09)


def flute(frequency: float, held: float) -> Signal:
    length = held + 0.08
    pitch = frequency * vibrato(length, 5.0, 0.18, 0.25)
    tone = lowpass(pulse(length, pitch, 0.42), frequency * 2.6)
    return fade(tone + 0.25 * bandpass(noise(length, 3), frequency * 2, 5), 0.03, 0.14)


def bell(frequency: float, held: float) -> Signal:
    length = held + 0.7
    tone = fm(length, frequency, 2, 1.5 * decay(length, 0.25)) * decay(length, 0.5)
    return fade(tone + 0.16 * sine(length, frequency * 4.01) * decay(length, 0.09), 0.002, 0.5)


def pluck(frequency: float, held: float) -> Signal:
    length = held + 0.1
    tone = lowpass(pulse(length, frequency, 0.25), glide(length, 5200, frequency * 1.5, 0.07), 1.5)
    return fade(tone * decay(length, 0.09), 0.002, 0.05)


def pad(frequency: float, held: float) -> Signal:
    length = held + 0.2
    tone = unison(length, frequency, 13, 5)
    return fade(lowpass(tone, contour(length, (0, 1200), (length / 2, 2400), (length, 1400))), 0.12, 0.3)


def bass(frequency: float, held: float) -> Signal:
    """Has enough upper partials to be followed on a laptop's speakers."""
    tone = lowpass(saw(held, frequency), glide(held, 2600, 480, 0.07), 1.6) + 0.45 * sine(held, frequency)
    return fade(tone * (0.6 + 0.4 * decay(held, 0.15)), 0.003, 0.025)


def growl(frequency: float, held: float) -> Signal:
    """An overdriven bass."""
    tone = saturate(saw(held, frequency) + 0.6 * saw(held, frequency * 2.01), 3)
    tone = lowpass(tone, glide(held, 3400, 750, 0.06), 1.8) + 0.4 * sine(held, frequency)
    return fade(tone, 0.003, 0.02)


def kick(_frequency: float, _held: float) -> Signal:
    body = saturate(sine(0.24, glide(0.24, 220, 52, 0.022)) * decay(0.24, 0.065), 1.8)
    beater = bandpass(noise(0.03, 4), 2800) * decay(0.03, 0.005)
    return layer((0, 0, fade(body, 0.001, 0.08)), (0, -13, beater))


def snare(_frequency: float, _held: float) -> Signal:
    shell = sine(0.16, glide(0.16, 310, 185, 0.012)) * decay(0.16, 0.035)
    wires = bandpass(noise(0.3, 5), 3000, 0.55) * decay(0.3, 0.06)
    return layer((0, -3, shell), (0, 0, wires))


def tom(frequency: float, _held: float) -> Signal:
    skin = sine(0.35, glide(0.35, frequency * 1.7, frequency, 0.04)) * decay(0.35, 0.08)
    stick = bandpass(noise(0.06, 6), 1400) * decay(0.06, 0.012)
    return layer((0, 0, fade(skin, 0.001, 0.1)), (0, -12, stick))


def _metal(length: float, cutoff: float) -> Signal:
    clang = np.sum([pulse(length, partial) for partial in (317, 443, 587, 701, 863)], axis=0)
    return lowpass(highpass(noise(length, 7) + 0.4 * clang, cutoff), 11000)


def hat(_frequency: float, held: float) -> Signal:
    """Opens further the longer it is held."""
    return fade(_metal(held, 7000) * decay(held, held * held * 1.2 + 0.008), 0.001, 0.02)


def crash(_frequency: float, _held: float) -> Signal:
    return fade(_metal(2.0, 3800) * decay(2.0, 0.45), 0.002, 0.6)


def riser(_frequency: float, held: float) -> Signal:
    """Noise that swells into the next part."""
    wind = bandpass(noise(held, 8), contour(held, (0, 400), (held, 6000)), 2)
    return fade(wind * (clock(held) / held) ** 1.5, 0.01, 0.03)
