"""Makes Foxfire's effects and music: PYTHONPATH=tools /usr/bin/python3 games/platformer/art/sounds.py"""
from pathlib import Path

from art import instruments, studio
from art.instruments import Instrument
from art.sequencer import Track, chords, figure, melody, render, rhythm, second_voice, transposed, voicing
from art.synth import (
    Signal, bandpass, contour, decay, glide, hertz, key, layer, lowpass, noise, pulse, sine, vibrato,
)

ASSETS = Path(__file__).resolve().parents[1] / "assets"


def notes(instrument: Instrument, names: str, gap: float, last: float) -> Signal:
    keys = names.split()
    return layer(*((index * gap, 0.0, instrument(hertz(key(name)), last if index == len(keys) - 1 else gap))
                   for index, name in enumerate(keys)))


def sweep(length: float, start: float, end: float) -> Signal:
    tone = pulse(length, contour(length, (0, start), (length, end)), 0.4)
    return lowpass(tone, 2600) * decay(length, length / 2)


def rustle(length: float, start: float, end: float, seed: int) -> Signal:
    hiss = bandpass(noise(length, seed), glide(length, start, end, length / 3), 1.2)
    return hiss * decay(length, length / 4)


def effects() -> dict[str, tuple[Signal, float]]:
    """Each with its loudness in decibels. Pitched ones are in G major, like the music."""
    knock = sine(0.12, glide(0.12, 240, 80, 0.03)) * decay(0.12, 0.04)
    boing = sine(0.4, contour(0.4, (0, 150), (0.4, 640)) * vibrato(0.4, 24, 3)) * decay(0.4, 0.2)
    fanfare = layer((0, 0, notes(instruments.lead, "D5 G5 B5 A5 B5 D6 G6", 0.13, 0.9)),
                    (0, -6, notes(instruments.brass, "B4 D5 G5", 0.39, 0.9)),
                    (0, -5, notes(instruments.bass, "G2 D2 G2", 0.39, 0.9)))
    return {
        "jump": (sweep(0.15, 260, 700), -23),
        "land": (layer((0, 0, rustle(0.08, 900, 300, 1)), (0, -4, knock)), -30),
        "coin": (notes(instruments.pluck, "D6 G6", 0.055, 0.2), -22),
        "gem": (studio.with_room(notes(instruments.bell, "G5 B5 D6 G6 B6", 0.06, 0.1), 0.5, -12), -18),
        "heart": (notes(instruments.flute, "G5 D6 B5 G6", 0.07, 0.15), -19),
        "stomp": (layer((0, 0, knock), (0.02, -2, sweep(0.13, 900, 300))), -18),
        "bump": (knock, -22),
        "smash": (layer((0, -3, knock), (0, 0, rustle(0.3, 3000, 500, 2)),
                        (0.07, -6, rustle(0.15, 1800, 900, 3))), -18),
        "spring": (boing, -19),
        "hurt": (layer((0, 0, sweep(0.28, 620, 140)), (0, -5, rustle(0.15, 2500, 800, 4))), -16),
        "faint": (notes(instruments.lead, "D5 B4 Bb4 A4 G4 D4", 0.1, 0.3), -18),
        "lantern": (layer((0, -5, rustle(0.5, 400, 2500, 5)),
                          (0.05, 0, notes(instruments.bell, "D5 G5 D6", 0.1, 0.2))), -18),
        "beacon": (studio.with_room(fanfare, 1, -11), -17),
        "select": (notes(instruments.pluck, "G5 D6", 0.05, 0.08), -22),
        "move": (instruments.pluck(hertz(key("D5")), 0.03), -27),
    }


# The chords and the tune of each part, eight bars long.
TRAIL = (
    ("G | C | G | D | G | C | Am D | G",
     """D5:2 G5:2 -:1 G5:1 A5:2 B5:4 G5:4 | E5:2 G5:2 C6:3 B5:1 A5:4 G5:4 |
     D5:2 G5:2 B5:2 D6:2 B5:3 A5:1 G5:4 |
     A5:3 B5:1 A5:2 F#5:2 D5:6 -:2 | D5:2 G5:2 -:1 G5:1 A5:2 B5:4 D6:4 | E6:3 D6:1 C6:2 B5:2 C6:4 G5:4 |
     A5:2 C6:2 E5:4 F#5:2 A5:2 D6:2 F#5:2 | G5:10 -:6"""),
    ("Em | Bm | C | G | Am | Em | C | Dsus D",
     """B5:6 G5:2 E5:4 G5:4 | F#5:6 D5:2 B4:8 | C5:2 E5:2 G5:4 C6:4 A5:4 | B5:12 -:4 |
     C6:6 A5:2 E5:4 A5:4 | B5:6 G5:2 E5:8 | E5:2 G5:2 C6:4 E6:4 C6:4 | D6:8 A5:4 F#5:4"""),
)
HOLLOW = (
    ("Em | C | Am | Bm | Em | C | Am B | Em",
     """B4:2 E5:4 F#5:2 G5:4 E5:4 | C5:2 E5:2 G5:6 F#5:2 E5:4 | A4:2 C5:2 E5:4 A5:4 G5:4 | F#5:12 -:4 |
     B4:2 E5:4 F#5:2 G5:4 B5:4 | C6:6 B5:2 G5:8 | A5:4 E5:4 F#5:4 D#5:4 | E5:12 -:4"""),
    ("C | D | G | Em | Am | C | Bsus | B",
     """G5:6 E5:2 G5:4 C6:4 | A5:6 F#5:2 D5:8 | B5:6 A5:2 G5:4 D5:4 | E5:12 -:4 |
     E5:4 A5:4 C6:6 B5:2 | G5:4 E5:4 C5:8 | E5:8 F#5:8 | D#5:8 B4:8"""),
)


def piece(parts: tuple[tuple[str, str], ...], voices: tuple[Instrument, Instrument],
          tempo: int, drums: float) -> Signal:
    """The first part, the second, and the first again with a second voice."""
    leads = [Track(voice, -21, reverb=0.35, echo=0.2) for voice in voices]
    second = Track(instruments.bell, -28, pan=0.35, reverb=0.4)
    harp = Track(instruments.pluck, -28, spread=0.5, reverb=0.25, echo=0.25)
    pad, bass = Track(instruments.pad, -31, spread=0.7, reverb=0.5), Track(instruments.bass, -25)
    kick, snare = Track(instruments.kick, drums), Track(instruments.snare, drums - 4, reverb=0.2)
    hat = Track(instruments.hat, drums - 12, pan=0.3)
    for turn, part in enumerate((0, 1, 0)):
        bar, harmony, tune = turn * 8, chords(parts[part][0]), melody(parts[part][1])
        leads[part].play(bar, transposed(tune, -12 * part))
        harp.play(bar, figure(harmony, "0.2. 3.4. 5.4. 3.2." if part else "..3. ..4. ..3. .45.", "E3"))
        bass.play(bar, figure(harmony, "0--- --0. 2--- 0-2." if part else "0-.. 2-.. 0-.0 2-..", "D2"))
        kick.play(bar, rhythm("X... .... X.x. ....", 8))
        snare.play(bar, rhythm(".... X... .... X..." * 7 + ".... X... x.xo X.xx", 8))
        hat.play(bar, rhythm("x.o. x.oo", 8))
        if turn:
            pad.play(bar, voicing(harmony, "X--- ----", "G3"))
        if turn == 2:
            second.play(bar, second_voice(tune, harmony))
    return render([*leads, second, harp, pad, bass, kick, snare, hat], tempo, 24, -22)


def main() -> None:
    for name, (signal, decibels) in effects().items():
        studio.write_wav(ASSETS / "sounds" / f"{name}.wav", studio.finish_effect(signal, decibels))
    trail = piece(TRAIL, (instruments.flute, instruments.lead), 138, -26)
    studio.write_ogg(ASSETS / "music/trail.ogg", trail, "Trail", quality=1.5)
    hollow = piece(HOLLOW, (instruments.bell, instruments.flute), 108, -30)
    studio.write_ogg(ASSETS / "music/hollow.ogg", hollow, "Hollow", quality=1.5)


if __name__ == "__main__":
    main()
