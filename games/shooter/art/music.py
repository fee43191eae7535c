"""Makes the shooter's three pieces. All grow from one motif: up a fifth, then up to the octave."""

from pathlib import Path

from art import instruments, studio
from art.drums import WHOLE_BAR, Drums
from art.sequencer import Track, chords, figure, melody, render, second_voice, transposed, voicing
from art.synth import Signal

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "music"
LOUDNESS = -21

# A bar each of kick, snare and hi-hat.
DRIVE = ("X... X... X... X...", ".... X... .... X...", "o.x. o.xo o.x. o.xo")
LIFT = ("X... X... X... X..x", ".... X..o .... X...", "oox- oox- oox- oox-")
HALF_TIME = ("X... ...x ..x. ....", ".... .... X... ....", "x.o. x.o. x.o. x.oo")
PULSE = ("X... .... ..x. ....", ".... .... .... ....", "..o. ..o. ..o. ..oo")
STRIDE = ("X... ..x. X... ....", ".... X... .... X..o", "x.oo x.o. x.oo x.x-")
GALLOP = ("X..x ..X. X..x ..x.", ".... X... .... X..o", "xoxo xoxo xoxo xox-")
CHARGE = ("X.x. X.x. X.x. X.xx", ".... X... .... X...", "x-x- x-x- x-x- x-x-")

HALF_BARS = "X--- ----"


def title() -> Signal:
    """A slow flight: the theme on bells, a broad answer, and a bridge that leads back."""
    bell = Track(instruments.bell, -21, pan=-0.1, reverb=0.5, echo=0.35)
    horn = Track(instruments.brass, -21, reverb=0.45, echo=0.2)
    flute = Track(instruments.flute, -24, pan=0.3, reverb=0.5, echo=0.25)
    arpeggio = Track(instruments.pluck, -29, spread=0.6, reverb=0.35, echo=0.45)
    pad = Track(instruments.pad, -26, spread=0.8, reverb=0.6)
    bass = Track(instruments.bass, -25)
    drums = Drums(-25)

    a = chords("Am | F | C | G | Am | F | Dm | Esus E")
    bell.play(0, melody("""A4:4 E5:4 A5:6 G5:2 | A5:4 E5:2 F5:2 C5:8 | G4:4 C5:4 G5:6 F5:2 |
        E5:4 C5:2 E5:2 D5:8 | A4:4 E5:4 A5:6 B5:2 | C6:4 B5:2 G5:2 A5:8 | F5:4 A5:4 D5:6 F5:2 |
        E5:8 B4:4 G#4:4"""))
    arpeggio.play(0, figure(a, "0.2. 3.4. 5.4. 3.2.", "E3"))
    bass.play(0, figure(a, "0--- ---- --0- 2---", "E1"))
    drums.play(0, PULSE, build=True)

    b = chords("F | G | C | Am | F | G | Asus A | A")
    answer = melody("""C5:6 A4:2 C5:4 F5:4 | D5:6 B4:2 D5:4 G5:4 | E5:6 F5:2 G5:4 E5:4 | A5:6 G5:2 E5:8 |
        F5:6 G5:2 A5:4 C6:4 | B5:6 A5:2 G5:4 B5:4 | A5:16 | E5:8 C#5:8""")
    horn.play(8, answer)
    flute.play(8, second_voice(answer, b))
    arpeggio.play(8, figure(b, "0234 5432", "E3"))
    bass.play(8, figure(b, "0--- -.0- 0--- 3-2-", "E1"))
    drums.play(8, STRIDE)

    bridge = chords("Dm | Am | Bb | F | Dm | Am | Esus | E")
    flute.play(16, melody("""D5:4 A5:8 F5:4 | E5:12 C5:4 | D5:4 F5:4 Bb5:6 A5:2 | A5:12 -:4 |
        F5:6 E5:2 D5:4 A4:4 | C5:6 D5:2 E5:8 | B4:8 A4:8 | G#4:12 -:4"""))
    bell.play(16, melody("-:16 | -:8 A5:2 C6:2 E6:4 | -:16 | -:8 F5:2 A5:2 C6:4 | -:16 | -:8 A5:2 C6:2 E6:4"))
    arpeggio.play(16, figure(bridge, "0..2 ..3. 4..3 ..2.", "E3"))
    bass.play(16, figure(bridge, "0--- ---0 --0- ----", "E1"))
    drums.play(16, HALF_TIME)

    pad.play(0, voicing(a + b + bridge, HALF_BARS, "G3"))
    tracks = [bell, horn, flute, arpeggio, pad, bass, *drums.tracks]
    return render(tracks, tempo=100, bars=24, decibels=LOUDNESS + 1, room=2.8)


def stage() -> Signal:
    """Verse twice, chorus twice, and a half-time bridge."""
    lead = Track(instruments.lead, -21, reverb=0.25, echo=0.25)
    brass = Track(instruments.brass, -20.5, pan=-0.1, reverb=0.3, echo=0.2)
    second = Track(instruments.lead, -27, pan=0.45, reverb=0.35, echo=0.15)
    bell = Track(instruments.bell, -23, pan=-0.2, reverb=0.5, echo=0.4)
    arpeggio = Track(instruments.pluck, -29, spread=0.65, reverb=0.2, echo=0.35)
    pad = Track(instruments.pad, -27, spread=0.8, reverb=0.4, duck=0.5)
    bass = Track(instruments.bass, -24, duck=0.3)
    drums = Drums(-22)

    verse = """A4:3 E5:3 A5:4 G5:2 E5:2 D5:2 | C5:3 D5:3 E5:2 C5:4 A4:4 | G4:3 C5:3 G5:4 F5:2 E5:2 C5:2 |
        D5:10 -:2 B4:2 G4:2 | A4:3 E5:3 A5:4 G5:2 A5:2 B5:2 | C6:3 B5:3 A5:2 F5:4 A5:4 |"""
    a1 = chords("Am | F | C | G | Am | F | Dm | E")
    a2 = chords("Am | F | C | G | Am | F | Dm E | Am")
    closed_verse = melody(verse + "F5:3 E5:3 D5:2 B4:3 E5:3 G#5:2 | A5:10 -:2 E5:2 G5:2")
    lead.play(0, melody(verse + "F5:3 E5:3 D5:2 A5:4 F5:4 | E5:8 D5:2 B4:2 G#4:4"))
    lead.play(8, closed_verse)
    second.play(8, second_voice(closed_verse, a2))
    arpeggio.play(0, figure(a1, "..3. ..3. ..3. .23.", "E3"))
    arpeggio.play(8, figure(a2, "0232 4232", "E3"))
    bass.play(0, figure(a1 + a2, "0-00 3-0- 0-00 3-2-", "E1"))
    drums.play(0, DRIVE)
    drums.play(8, DRIVE, build=True)

    chorus = "A5:6 G5:2 A5:4 C6:4 | B5:6 A5:2 G5:4 D5:4 | G5:6 E5:2 G5:4 B5:4 | C6:3 B5:3 A5:6 E5:4 |"
    b1 = chords("F | G | Em | Am | Dm | G | C | E")
    b2 = chords("F | G | Em | Am | Dm | E | Asus | Am")
    closed_chorus = melody(chorus + "F5:6 A5:2 D6:4 C6:4 | B5:6 G#5:2 E5:4 B5:4 | A5:16 | -:16")
    brass.play(16, melody(chorus + """F5:6 E5:2 F5:4 A5:4 | G5:6 F5:2 D5:4 F5:4 | E5:3 G5:3 C6:6 B5:2 A5:2 |
        G#5:8 B5:4 G#5:2 E5:2"""))
    brass.play(24, closed_chorus)
    second.play(24, second_voice(closed_chorus, b2))
    lead.play(31, melody("E5:2 A5:1 E5:1 C5:2 E5:1 C5:1 A4:2 B4:2 C5:2 E5:2"))
    arpeggio.play(16, figure(b1 + b2, "0234 5432 3456 5432", "E3"))
    bass.play(16, figure(b1 + b2, "0-3- 0-33", "E1"))
    drums.play(16, LIFT)
    drums.play(24, LIFT)

    bridge = chords("Dm | Am | Bb | F | Dm | Am | Esus | E")
    bell.play(32, melody("""D5:3 A5:3 D6:6 A5:4 | C6:6 B5:2 A5:8 | Bb4:3 F5:3 Bb5:6 F5:4 | A5:6 G5:2 F5:8 |
        D5:3 F5:3 A5:6 F5:4 | E5:3 A5:3 C6:6 A5:4 | B5:8 A5:8 | G#5:4 E5:4 B4:4 G#4:4"""))
    arpeggio.play(32, figure(bridge, "0..2 ..3. 4..3 ..2.", "E3"))
    bass.play(32, figure(bridge, "0--- ---0 --0- 2-3-", "E1"))
    drums.play(32, HALF_TIME, build=True)

    pad.play(0, voicing(a1 + a2 + b1 + b2 + bridge, HALF_BARS, "G3"))
    tracks = [lead, brass, second, bell, arpeggio, pad, bass, *drums.tracks]
    return render(tracks, tempo=144, bars=40, decibels=LOUDNESS)


def boss() -> Signal:
    """In E Phrygian, with the motif's fifth flattened: a threat, a chase, a lull, the threat again."""
    brass = Track(instruments.brass, -21, reverb=0.3, echo=0.15)
    lead = Track(instruments.lead, -22, pan=0.15, reverb=0.25, echo=0.25)
    bell = Track(instruments.bell, -24, pan=-0.25, reverb=0.6, echo=0.4)
    stabs = Track(instruments.brass, -27, spread=0.7, reverb=0.3)
    arpeggio = Track(instruments.pluck, -28, spread=0.7, echo=0.3)
    pad = Track(instruments.pad, -27, spread=0.8, reverb=0.5, duck=0.4)
    bass = Track(instruments.growl, -23, duck=0.25)
    drums = Drums(-21.5)

    a = chords("E5 | E5 | F | E5 | E5 | E5 | C | B")
    threat = melody("""E4:3 Bb4:3 E5:6 D5:2 E5:2 | F5:3 E5:3 D5:2 B4:8 | F4:3 C5:3 F5:6 E5:2 F5:2 |
        G5:3 F5:3 D5:2 E5:8 | E4:3 Bb4:3 E5:6 G5:2 A5:2 | Bb5:3 A5:3 G5:2 E5:8 | G5:3 E5:3 C5:2 E5:4 G5:4 |
        F#5:8 D#5:4 B4:4""")
    riff = "E2:2 E2:1 E2:1 E3:2 E2:1 E2:1 D3:2 E2:1 E2:1 F2:2 E2:2"
    raised_riff = "F2:2 F2:1 F2:1 F3:2 F2:1 F2:1 E3:2 F2:1 F2:1 G2:2 F2:2"
    for bar in (0, 24):
        brass.play(bar, threat)
        bass.play(bar, melody("|".join([riff, riff, raised_riff, riff, riff, riff])))
        bass.play(bar + 6, figure(a[-32:], "0-00 3-00", "E1"))
        stabs.play(bar, voicing(a, "X-.x -.X- .... ....", "E3"))
    lead.play(24, transposed(threat, 12))
    arpeggio.play(24, figure(a, "0123 2132", "E3"))
    drums.play(0, GALLOP)
    drums.play(24, GALLOP)

    b = chords("Am | Em | F | Em | Am | Em | F | B")
    lead.play(8, melody("""A5:2 E5:2 A5:2 B5:2 C6:4 B5:2 A5:2 | B5:6 G5:2 E5:8 |
        A5:2 F5:2 A5:2 B5:2 C6:4 D6:4 | B5:12 -:4 | C6:2 B5:2 A5:2 E5:2 C6:4 E6:4 | B5:6 A5:2 G5:4 E5:4 |
        F5:3 A5:3 C6:2 A5:3 C6:3 E6:2 | D#6:8 B5:4 F#5:4"""))
    arpeggio.play(8, figure(b, "0234 5432", "E3"))
    bass.play(8, figure(b, "0-00 3-00", "E1"))
    drums.play(8, CHARGE)

    bridge = chords("Em | F | Em | F | Gm | G#dim | Am | B")
    bell.play(16, melody("""E5:4 B5:4 E6:8 | C6:8 A5:8 | E5:4 G5:4 B5:8 | A5:8 F5:8 |
        G5:4 Bb5:4 D6:8 | G#5:4 B5:4 D6:8 | A5:4 C6:4 E6:8 | D#6:4 B5:4 F#5:4 D#5:4"""))
    arpeggio.play(16, figure(bridge, "3.23 .23. 3.23 .24.", "E3"))
    bass.play(16, figure(bridge, "0--- -.00 ..0- -.0.", "E1"))
    drums.play(16, HALF_TIME, build=True)

    pad.play(8, voicing(b + bridge, WHOLE_BAR, "G3"))
    tracks = [brass, lead, bell, stabs, arpeggio, pad, bass, *drums.tracks]
    return render(tracks, tempo=160, bars=32, decibels=LOUDNESS + 0.5, room=1.5)


def main() -> None:
    studio.write_ogg(FOLDER / "title.ogg", title(), "Title", quality=2.3)
    studio.write_ogg(FOLDER / "stage.ogg", stage(), "Stage", quality=1.5)
    studio.write_ogg(FOLDER / "boss.ogg", boss(), "Boss", quality=3)


if __name__ == "__main__":
    main()
