"""The logo, the banners, and the digits and icons of the head-up display."""
from art.lettering import emboss, words
from art.palette import Ramp
from art.picture import Picture, sheet
from art.relief import glow
from art.shapes import limb, polygon

from ships import KEY, SECOND_KEY

CHROME = [(Ramp.BLUE, 2), (Ramp.BLUE, 3), (Ramp.BLUE, 3), (Ramp.BLUE, 4), (Ramp.BLUE, 4), (Ramp.BLUE, 5),
          (Ramp.STEEL, 5), (Ramp.GOLD, 1), (Ramp.GOLD, 2), (Ramp.GOLD, 3), (Ramp.GOLD, 3), (Ramp.GOLD, 4),
          (Ramp.GOLD, 4), (Ramp.GOLD, 5)]

# In the order of the game's Banner.
BANNERS = (("LEVEL", Ramp.BLUE), ("WARNING", Ramp.RED), ("PAUSED", Ramp.STEEL), ("GAME OVER", Ramp.RED))

DIGITS = """
.5555....55...55555..55555..55..55.555555..5555..555555..5555...5555.
55..55..555.......55.....55.55..55.55.....55.........55.55..55.55..55
55..55...55.......55.....55.55..55.55.....55.........55.55..55.55..55
55..55...55....5555...5555..55..55.55555..55555.....55...5555..55..55
44..44...44...44.........44.444444.....44.44..44...44...44..44..44444
44..44...44...44.........44.....44.....44.44..44...44...44..44.....44
44..44...44...44.........44.....44.....44.44..44...44...44..44.....44
.3333...3333..333333.33333......33.33333...3333....33....3333...3333.
"""

SMALL_DIGITS = """
555.55..555.555.5.5.555.555.555.555.555.....
5.5..5....5...5.5.5.5...5.....5.5.5.5.5..5..
5.5..5..555..55.555.555.555...5.555.555.555.
4.4..4..4.....4...4...4.4.4...4.4.4...4..4..
444.444.444.444...4.444.444...4.444.444.....
"""

ICONS = (
    "....5.... ...454... ...4y3... .e.4x3.d. .4d553c3. 4de453dc3 dc.3.2.cb",
    "....5.... ..4.5.4.. ...555... .4555554. ...555... ..3.4.3.. ....3....",
    "......... ...4444.. ...5554.. ..45543.. ..4443... ..3333... .........",
    "......... ...1111.. ...1111.. ..11111.. ..1111... ..1111... .........",
)


def logo() -> Picture:
    picture = Picture(271, 63)
    wake = polygon((-132, 22), (104, 19), (104, 24))
    picture.paint(wake.mask(picture), Ramp.FIRE, 2.6 + picture.x / 48)
    emboss(picture, words("STARWAKE", 20, 24, 7, 3).leaning(0.25).moved(0, -5.5).mask(picture), CHROME,
           Ramp.VIOLET, 5)
    picture = picture.outlined().outlined(Ramp.VIOLET, 2).outlined()
    rays = limb((0, 0), (9, 0), 1.8, 0.2).around(4) | limb((0, 0), (3, 3), 1, 0.2).around(4)
    glow(picture, rays.moved(108, 21), Ramp.FIRE, 3.6, 1.6)
    return picture


def banner(text: str, ramp: Ramp, width: int) -> Picture:
    picture = Picture(width, 23)
    face = words(text, 10, 12, 3.6, 2.4).leaning(0.25).moved(0, -1).mask(picture)
    emboss(picture, face, [(ramp, tone) for tone in (5, 4, 4, 3, 3)], ramp, 2)
    return picture.outlined()


def numerals(text: str, width: int) -> Picture:
    strip = Picture.from_text(text, KEY)
    glyphs = [strip.columns(range(left, left + width)) for left in range(0, strip.width, width + 1)]
    return sheet([glyph.centred(width + 2, strip.height + 2).outlined() for glyph in glyphs])


def pictures() -> dict[str, Picture]:
    icons = [Picture.from_text(text, {"012345": Ramp.VIOLET} if index == 1 else KEY)
             for index, text in enumerate(ICONS)]
    icons.append(Picture.from_text(ICONS[0], SECOND_KEY))
    return {
        "logo": logo(),
        "banners": sheet([banner(text, ramp, 161) for text, ramp in BANNERS], 1),
        "banner_digits": sheet([banner(str(value), Ramp.GOLD, 21) for value in range(10)]),
        "digits": numerals(DIGITS, 6),
        "small_digits": numerals(SMALL_DIGITS, 3),
        "icons": sheet([icon.centred(11, 9).outlined() for icon in icons]),
    }
