"""Makes Shardfield's sound effects. Pitched ones use the notes of D minor, as the music does."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from art import instruments, studio
from art.foley import blast, chime, crack, debris, run, thump
from art.synth import (
    RATE, Signal, bandpass, contour, decay, fade, fm, glide, layer, lowpass, noise, saw, sine, unison,
    vibrato,
)

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"


def endless_noise(centre: float, octaves: float, seed: int) -> Signal:
    """A second of a band of noise. It is filtered as a circle, so its end joins its start."""
    frequency = np.maximum(np.fft.rfftfreq(RATE, 1 / RATE), 1)
    band = np.fft.irfft(np.fft.rfft(noise(1, seed)) * np.exp(-(np.log2(frequency / centre) / octaves) ** 2))
    return np.asarray(band / band.std())


def thrust() -> Signal:
    """A low rumble. The tones of a loop have whole numbers of hertz, to fit its second."""
    rumble = endless_noise(130, 1.5, 1) * (1 + 0.25 * sine(1, 23))
    return np.asarray(rumble + 0.35 * endless_noise(600, 1.3, 2) + 0.5 * sine(1, 73))


def boost() -> Signal:
    """A jet's roar with a turbine's whine, far above the thrust."""
    roar = endless_noise(1100, 1.6, 3) * (1 + 0.3 * sine(1, 37)) + 0.6 * endless_noise(200, 1, 4)
    return np.asarray(roar + 0.7 * saw(1, 147) + 0.3 * sine(1, 1175 + 9 * sine(1, 6)))


def shot() -> Signal:
    pitch = glide(0.16, 2100, 290, 0.03)
    zap = fm(0.16, pitch, 0.5, 1.6 * decay(0.16, 0.04)) * decay(0.16, 0.04)
    return layer((0, 0, fade(zap, 0.001, 0.06)), (0, -9, thump(0.08, 260, 110)))


def saucer_shot() -> Signal:
    pitch = contour(0.28, (0, 390), (0.05, 1170), (0.28, 520)) * vibrato(0.28, 34, 2, -0.2)
    return fade(fm(0.28, pitch, 1.41, 1.2) * decay(0.28, 0.1), 0.004, 0.1)


def saucer() -> Signal:
    pitch = contour(1.2, (0, 440), (0.4, 880), (1.2, 587)) * vibrato(1.2, 9, 1.8, -0.2)
    return studio.with_room(fade(sine(1.2, pitch) + 0.4 * sine(1.2, pitch * 1.414), 0.1, 0.6), 0.3, -10)


def split() -> Signal:
    return layer((0, 0, crack(0.12, 1100, 5)), (0, -2, thump(0.3, 190, 58)), (0, -4, blast(0.45, 6)),
                 (0.04, -10, debris(0.45, 7)))


def shatter() -> Signal:
    return layer((0, 0, crack(0.09, 2300, 8)), (0, -5, blast(0.3, 9)), (0, -7, thump(0.14, 300, 110)),
                 (0.02, -6, debris(0.4, 10)))


def explosion() -> Signal:
    burst = layer((0, -3, crack(0.1, 1600, 11)), (0, 0, blast(1.4, 12)), (0, -1, thump(0.9, 160, 38)),
                  (0.12, -11, debris(1.2, 13)))
    return studio.with_room(burst, 0.6, -12)


def shield() -> Signal:
    ring = fm(0.5, glide(0.5, 440, 294, 0.08), 2.76, 3 * decay(0.5, 0.12)) * (1 + 0.5 * sine(0.5, 31))
    fizz = bandpass(noise(0.35, 14), glide(0.35, 5000, 1200, 0.12), 2) * decay(0.35, 0.1)
    return layer((0, -2, ring * decay(0.5, 0.13)), (0, 0, thump(0.3, 170, 50)), (0, -7, fizz))


def power_up() -> Signal:
    return studio.with_room(run(chime, "D5 F5 A5 D6 A6", 0.045, 0.2), 0.3, -12)


def cleared() -> Signal:
    return layer((0, 0, run(chime, "A5 D6 F#6 A6", 0.1, 0.6)),
                 (0, -3, run(instruments.brass, "D4 A4 D5", 0.15, 0.7)))


def count() -> Signal:
    return run(chime, "A5", 0, 0.12)


def warp() -> Signal:
    pitch = glide(0.7, 147, 587, 0.12)
    swell = lowpass(unison(0.7, pitch, 16), pitch * 5, 2) * decay(0.7, 0.25)
    return layer((0, 0, fade(swell, 0.02, 0.3)), (0, -5, run(chime, "D6", 0, 0.4)),
                 (0, -4, thump(0.3, 200, 60)))


def select() -> Signal:
    return run(chime, "D6", 0, 0.01)


def game_over() -> Signal:
    return layer((0, 0, run(instruments.bell, "A5 F5 E5 D5", 0.3, 0.6)),
                 (0, -5, run(instruments.pad, "Bb3 A3", 0.9, 1)),
                 (0, -5, run(instruments.bass, "G2 D2", 0.9, 1)))


# Each with its loudness in decibels; the music stands at -22.
LOOPS: list[tuple[Callable[[], Signal], float]] = [(thrust, -22), (boost, -19)]
EFFECTS: list[tuple[Callable[[], Signal], float]] = [
    (shot, -25), (saucer_shot, -22), (saucer, -21), (split, -18), (shatter, -20), (explosion, -14),
    (shield, -15), (power_up, -18), (cleared, -17), (count, -20), (warp, -18), (select, -24),
    (game_over, -18),
]


def main() -> None:
    for loop, decibels in LOOPS:
        studio.write_wav(FOLDER / f"{loop.__name__}.wav", studio.limit(studio.at_loudness(loop(), decibels)))
    for effect, decibels in EFFECTS:
        studio.write_wav(FOLDER / f"{effect.__name__}.wav", studio.finish_effect(effect(), decibels))


if __name__ == "__main__":
    main()
