"""Makes Shardfield's two pieces, in D minor. Both open on one motif: a step down from the fifth, and back."""

from pathlib import Path

from art import instruments, studio
from art.drums import Drums
from art.sequencer import Track, chords, figure, melody, render, second_voice, voicing
from art.synth import Signal

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "music"
LOUDNESS = -22

DRIFT = ("X... .... ..x. ....", ".... .... X... ....", "..o. ..o. ..o. ..o.")
CRUISE = ("X... ..x. ..X. ....", ".... X... .... X...", "x.o. x.oo x.o. x.oo")
BURN = ("X... X... X... X...", ".... X... .... X..o", "o.x- o.x- o.x- oox-")


def menu() -> Signal:
    """The theme on bells, then an answer on the flute as the drums come in."""
    bell = Track(instruments.bell, -21, pan=-0.15, reverb=0.6, echo=0.45)
    flute = Track(instruments.flute, -22, pan=0.2, reverb=0.5, echo=0.3)
    arpeggio = Track(instruments.pluck, -29, spread=0.7, reverb=0.4, echo=0.5)
    pad = Track(instruments.pad, -25, spread=0.8, reverb=0.6)
    bass = Track(instruments.bass, -26)
    drums = Drums(-27)

    a = chords("Dm | Bb | F | C | Dm | Bb | Gm | Asus A")
    bell.play(0, melody("""A5:6 G5:2 A5:4 D5:4 | F5:12 D5:4 | C5:4 F5:4 A5:6 G5:2 | G5:8 E5:8 |
        A5:6 G5:2 A5:4 D6:4 | D6:6 C6:2 Bb5:8 | Bb5:4 A5:4 G5:4 D5:4 | E5:8 C#5:8"""))
    b = chords("Bb | C | Am | Dm | Gm | C | Asus | A")
    answer = melody("""D5:6 F5:2 Bb5:8 | G5:6 E5:2 C5:8 | C5:6 E5:2 A5:6 G5:2 | F5:6 E5:2 D5:8 |
        Bb4:6 D5:2 G5:8 | G5:4 A5:4 G5:4 E5:4 | D5:8 E5:8 | E5:12 -:4""")
    flute.play(8, answer)
    bell.play(8, second_voice(answer, b))
    arpeggio.play(0, figure(a + b, "0.23 .4.2 5.43 .2.3", "F3"))
    pad.play(0, voicing(a + b, "X--- ----", "F3"))
    bass.play(0, figure(a + b, "0--- ---- --0- ----", "F1"))
    drums.play(8, DRIFT)
    return render([bell, flute, arpeggio, pad, bass, *drums.tracks], 92, 16, LOUDNESS + 1, room=3)


def field() -> Signal:
    """A verse, a chorus, a lull, and the chorus again in two voices."""
    lead = Track(instruments.lead, -22, reverb=0.3, echo=0.35)
    brass = Track(instruments.brass, -21, pan=-0.1, reverb=0.35, echo=0.2)
    bell = Track(instruments.bell, -24, pan=0.3, reverb=0.5, echo=0.4)
    arpeggio = Track(instruments.pluck, -28, spread=0.7, reverb=0.2, echo=0.4)
    pad = Track(instruments.pad, -26, spread=0.8, reverb=0.4, duck=0.6)
    bass = Track(instruments.bass, -24, duck=0.4)
    drums = Drums(-23)

    verse = chords("Dm | Dm | Bb | C | Dm | Dm | Gm | A")
    lead.play(0, melody("""A4:3 G4:3 A4:2 D5:6 E5:2 | F5:3 E5:3 D5:2 A4:8 | Bb4:3 D5:3 F5:6 D5:4 |
        E5:6 D5:2 C5:4 G4:4 | A4:3 G4:3 A4:2 D5:6 F5:2 | A5:3 G5:3 F5:2 D5:8 | G5:3 F5:3 D5:2 Bb4:4 D5:4 |
        C#5:6 D5:2 E5:8"""))
    arpeggio.play(0, figure(verse, "0.32 .3.2", "F3"))
    bass.play(0, figure(verse, "0-0. 0-03", "F1"))
    drums.play(0, CRUISE, build=True)

    chorus = chords("Bb | F | C | Dm | Bb | F | Gm A | Dm")
    tune = melody("""F5:6 D5:2 F5:4 Bb5:4 | A5:6 G5:2 A5:4 F5:4 | G5:6 E5:2 G5:4 C6:4 | A5:12 F5:2 G5:2 |
        Bb5:6 A5:2 Bb5:4 D6:4 | C6:6 A5:2 F5:4 A5:4 | G5:4 Bb5:4 A5:4 E5:4 | D5:12 -:4""")
    for bar in (8, 24):
        brass.play(bar, tune)
        arpeggio.play(bar, figure(chorus, "0234 2345", "F3"))
        bass.play(bar, figure(chorus, "0-30", "F1"))
        drums.play(bar, BURN)
    lead.play(24, second_voice(tune, chorus))

    lull = chords("Gm | Dm | Bb | F | Gm | Dm | Asus | A")
    bell.play(16, melody("""D6:6 C6:2 D6:4 G5:4 | A5:16 | F5:6 G5:2 Bb5:4 D6:4 | C6:16 |
        D6:6 C6:2 Bb5:4 G5:4 | A5:8 F5:8 | E5:8 D5:8 | E5:4 A5:4 C#6:8"""))
    arpeggio.play(16, figure(lull, "0..3 ..4. 5..3 ..2.", "F3"))
    bass.play(16, figure(lull, "0--- ---- --0- 2---", "F1"))
    drums.play(16, DRIFT, build=True)

    pad.play(0, voicing(verse + chorus + lull + chorus, "X--- ----", "F3"))
    return render([lead, brass, bell, arpeggio, pad, bass, *drums.tracks], 122, 32, LOUDNESS)


def main() -> None:
    studio.write_ogg(FOLDER / "menu.ogg", menu(), "Menu", quality=0.5)
    studio.write_ogg(FOLDER / "field.ogg", field(), "Field", quality=0.5)


if __name__ == "__main__":
    main()
