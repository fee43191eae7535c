"""Makes the shooter's sound effects. Pitched ones use the notes of A minor, as the music does."""

from collections.abc import Callable
from pathlib import Path

from art import instruments, studio
from art.foley import blast, chime, crack, debris, run, thump
from art.synth import (
    Signal, bandpass, contour, decay, fade, fm, glide, layer, lowpass, noise, pulse, saturate,
    saw, sine, unison, vibrato,
)

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"


def shot() -> Signal:
    """Over before the next one starts, and dull where the ear tires soonest, from 2 to 5 kHz."""
    pitch = glide(0.09, 1500, 330, 0.028)
    zap = lowpass(pulse(0.09, pitch, 0.4), pitch * 1.7) * decay(0.09, 0.026)
    kick = thump(0.05, 300, 150)
    return layer((0, 0, fade(zap, 0.002, 0.04)), (0, -11, kick), (0, -22, crack(0.02, 1800, 1)))


def shot_heavy() -> Signal:
    pitch = glide(0.13, 980, 165, 0.035)
    zap = lowpass(unison(0.13, pitch, 30) + pulse(0.13, pitch / 2), pitch * 3, 1.5) * decay(0.13, 0.036)
    return layer((0, 0, fade(zap, 0.002, 0.06)), (0, -6, thump(0.1, 230, 80)), (0, -15, crack(0.04, 1500, 2)))


def enemy_shot() -> Signal:
    """Hollow, and rising where the player's shot falls, so that it is noticed among them."""
    pitch = contour(0.2, (0, 310), (0.045, 700), (0.2, 440))
    tone = fm(0.2, pitch, 1.5, 2.2 * decay(0.2, 0.08)) * (1 + 0.4 * sine(0.2, 42)) * decay(0.2, 0.075)
    return layer((0, 0, fade(tone, 0.006, 0.08)), (0, -16, crack(0.06, 900, 3)))


def hit() -> Signal:
    clank = fm(0.08, glide(0.08, 900, 620, 0.02), 1.41, 2 * decay(0.08, 0.015)) * decay(0.08, 0.016)
    return layer((0, 0, clank), (0, -4, crack(0.05, 2400, 4)), (0, -6, thump(0.06, 320, 160)))


def explode_small() -> Signal:
    burst = layer((0, 0, blast(0.38, 5)), (0, -4, thump(0.2, 260, 75)), (0, -6, crack(0.05, 2600, 6)))
    return studio.with_room(burst, 0.4, -15)


def explode_medium() -> Signal:
    burst = layer(
        (0, 0, blast(0.75, 7)), (0, -2, thump(0.4, 200, 52)), (0, -5, crack(0.07, 2000, 8)),
        (0.08, -7, blast(0.4, 9)), (0.08, -14, debris(0.6, 10)),
    )
    return studio.with_room(burst, 0.7, -13)


def explode_large() -> Signal:
    burst = layer(
        (0, -3, blast(0.5, 11)), (0, -4, thump(0.3, 220, 60)), (0, -5, crack(0.08, 1700, 12)),
        (0.13, 0, blast(1.4, 13)), (0.13, -1, thump(0.9, 150, 40)), (0.2, -12, debris(1.2, 14)),
    )
    return studio.with_room(burst, 1.0, -12)


def explode_boss() -> Signal:
    """A chain of bursts under a failing engine, then the hull goes."""
    starts = (0, 0.17, 0.39, 0.53, 0.72)
    chain = [(start, -5.0, blast(0.45, 20 + index)) for index, start in enumerate(starts)]
    knocks = [(start, -8.0, thump(0.25, 210, 65)) for start in starts]
    engine = lowpass(unison(1.1, contour(1.1, (0, 880), (1.1, 110)) * vibrato(1.1, 13, 1.2), 25), 2200, 2)
    burst = layer(
        *chain, *knocks, (0, -14, fade(engine, 0.1, 0.3)), (0.98, -3, crack(0.15, 1500, 26)),
        (0.98, 0, blast(2.6, 27)), (0.98, -1, thump(1.7, 130, 36)), (1.1, -12, debris(2.2, 28)),
    )
    return studio.with_room(burst, 1.4, -11)


def player_hit() -> Signal:
    """The falling wail tells it from an enemy's end."""
    pitch = contour(0.9, (0, 1320), (0.9, 82)) * vibrato(0.9, 19, 2.5, -0.2)
    wail = lowpass(pulse(0.9, pitch, 0.3), pitch * 4, 1.5) * decay(0.9, 0.5)
    burst = layer(
        (0, 0, blast(1.0, 30)), (0, -2, thump(0.6, 190, 45)), (0, -4, crack(0.08, 3000, 31)),
        (0.02, -6, fade(wail, 0.005, 0.3)), (0.1, -15, debris(0.8, 32)),
    )
    return studio.with_room(burst, 0.9, -13)


def pickup() -> Signal:
    lift = fade(sine(0.16, contour(0.16, (0, 220), (0.16, 880))), 0.01, 0.08)
    return studio.with_room(layer((0, 0, run(chime, "E5 A5 C6 E6", 0.045, 0.2)), (0, -11, lift)), 0.5, -13)


def extra_life() -> Signal:
    fanfare = layer(
        (0, 0, run(chime, "G5 C6 E6 G6 E6 G6 C7", 0.075, 0.45)),
        (0, -5, run(instruments.brass, "C4 E4 G4 C5", 0.15, 0.35)),
    )
    return studio.with_room(fanfare, 0.8, -11)


def warp() -> Signal:
    """Three seconds, as the warp is: the drive winds up, and drops out with a boom."""
    pitch = contour(2.45, (0, 55), (1.6, 330), (2.45, 880))
    throb = 1 + 0.35 * sine(2.45, contour(2.45, (0, 5), (2.45, 28)))
    drive = lowpass(unison(2.45, pitch, 18) + unison(2.45, pitch * 1.5, 12), pitch * 5, 2.5) * throb
    wind = bandpass(noise(2.45, 40), contour(2.45, (0, 300), (2.45, 5000)), 2.5)
    away = bandpass(noise(0.6, 41), glide(0.6, 5000, 300, 0.2), 1.5) * decay(0.6, 0.2)
    whole = layer(
        (0, -3, fade(drive * contour(2.45, (0, 0.35), (2.3, 1)), 0.12, 0.1)), (0, -6, fade(wind, 1.2, 0.1)),
        (2.36, -2, thump(0.6, 240, 48)), (2.36, -2, away), (2.38, -10, run(chime, "A5 E6 A6", 0.05, 0.35)),
    )
    return studio.with_room(whole, 0.6, -12)


def boss_alarm() -> Signal:
    """Three whoops of two horns a tritone apart."""
    pitch = contour(0.58, (0, 247), (0.22, 440), (0.58, 466))
    horns = saturate(saw(0.58, pitch) + 0.7 * saw(0.58, pitch * 1.414) + 0.6 * pulse(0.58, pitch / 2), 1.5)
    whoop = layer((0, 0, fade(lowpass(horns, pitch * 4, 2), 0.02, 0.1)), (0, -4, thump(0.4, 130, 55)))
    return studio.with_room(layer((0, 0, whoop), (0.75, 0, whoop), (1.5, 0, whoop)), 0.7, -11)


def select() -> Signal:
    return studio.with_room(run(chime, "A5 E6", 0.05, 0.08), 0.25, -16)


def pause() -> Signal:
    return studio.with_room(run(chime, "E6 A5 E5", 0.065, 0.14), 0.35, -15)


def game_over() -> Signal:
    """The stage's opening phrase turned downwards, over F, E and A minor."""
    voices = ("A3 G#3 A3", "C4 B3 C4", "F4 E4 E4")
    harmony = [(0, -12.0, run(instruments.pad, voice, 0.72, 1.3)) for voice in voices]
    lament = layer(
        (0, 0, run(instruments.lead, "A5 F5 C5 E5 D5 B4 A4", 0.24, 1.1)), *harmony,
        (0, -4, run(instruments.bass, "F2 E2 A1", 0.72, 1.3)), (1.44, -4, thump(0.9, 130, 42)),
    )
    return studio.with_room(fade(lament, 0.002, 0.9), 1.3, -9)


# Each effect with its loudness in decibels; the music stands at -21. Frequent ones are quietest.
EFFECTS: list[tuple[Callable[[], Signal], float]] = [
    (shot, -27), (shot_heavy, -25), (enemy_shot, -23), (hit, -24),
    (explode_small, -18.5), (explode_medium, -16), (explode_large, -14), (explode_boss, -13),
    (player_hit, -13), (pickup, -17), (extra_life, -16), (warp, -16), (boss_alarm, -16),
    (select, -20), (pause, -20), (game_over, -17),
]


def main() -> None:
    for effect, decibels in EFFECTS:
        studio.write_wav(FOLDER / f"{effect.__name__}.wav", studio.finish_effect(effect(), decibels))


if __name__ == "__main__":
    main()
