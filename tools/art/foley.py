"""The parts that sound effects are layered from."""

from art.instruments import Instrument
from art.synth import (
    Signal, bandpass, decay, fade, fm, glide, hertz, key, layer, lowpass, noise, pulse, saturate, sine,
)


def thump(length: float, start: float, end: float) -> Signal:
    tone = sine(length, glide(length, start, end, length / 5)) * decay(length, length / 4)
    return fade(saturate(tone, 2.2), 0.001, length / 3)


def crack(length: float, centre: float, seed: int) -> Signal:
    return bandpass(noise(length, seed), centre, 0.8) * decay(length, length / 5)


def blast(length: float, seed: int) -> Signal:
    """A roar that darkens as it dies, made rough by slow noise."""
    roar = lowpass(noise(length, seed), glide(length, 4000, 240, length / 3), 1.2)
    flutter = lowpass(noise(length, seed + 100), 70)
    rough = roar / roar.std() * (1 + 0.45 * flutter / flutter.std())
    return fade(saturate(rough * decay(length, length / 3.2), 0.6), 0.001, length / 2)


def debris(length: float, seed: int) -> Signal:
    sparks = bandpass(noise(length, seed) ** 301, glide(length, 3200, 900, length / 2), 3)
    return fade(sparks * decay(length, length / 3), length / 10, length / 3)


def chime(frequency: float, held: float) -> Signal:
    length = held + 0.12
    body = lowpass(pulse(length, frequency), 4500)
    tone = fm(length, frequency, 2, 1.1 * decay(length, 0.05)) + 0.25 * body
    return fade(tone * decay(length, length / 3), 0.002, length / 3)


def run(instrument: Instrument, names: str, gap: float, last: float) -> Signal:
    """Notes `gap` seconds apart, the last of them held for `last`."""
    notes = names.split()
    lengths = [gap] * (len(notes) - 1) + [last]
    tones = [instrument(hertz(key(name)), held) for name, held in zip(notes, lengths)]
    return layer(*((index * gap, 0, tone) for index, tone in enumerate(tones)))
