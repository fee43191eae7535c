"""A drum kit for the sequencer."""

from art import instruments
from art.sequencer import Track, melody, rhythm

# A bar each of kick, snare and hi-hat.
Groove = tuple[str, str, str]

WHOLE_BAR = "X--- ---- ---- ----"


class Drums:
    def __init__(self, level: float) -> None:
        self.kick = Track(instruments.kick, level)
        self.snare = Track(instruments.snare, level - 3, reverb=0.25)
        self.hat = Track(instruments.hat, level - 14, pan=0.3)
        self.toms = Track(instruments.tom, level - 2, spread=0.45, reverb=0.2)
        self.crash = Track(instruments.crash, level - 10, pan=-0.3, reverb=0.2)
        self.riser = Track(instruments.riser, level - 9, reverb=0.4)
        self.tracks = [self.kick, self.snare, self.hat, self.toms, self.crash, self.riser]

    def play(self, bar: int, groove: Groove, build: bool = False) -> None:
        """Eight bars that open on a cymbal, and close on the toms or build up to what follows."""
        kick, snare, hat = groove
        self.crash.play(bar, rhythm(WHOLE_BAR))
        self.kick.play(bar, rhythm(kick, 8))
        self.snare.play(bar, rhythm(snare, 7))
        self.hat.play(bar, rhythm(hat, 7))
        if build:
            self.snare.play(bar + 7, rhythm("o.o. o.oo xoxx xxXX"))
            self.riser.play(bar + 7, rhythm(WHOLE_BAR))
        else:
            self.snare.play(bar + 7, rhythm(".... X... xx.. ...."))
            self.toms.play(bar + 7, melody("-:10 E3:1 E3:1 C3:1 C3:1 A2:1 A2:1"))
