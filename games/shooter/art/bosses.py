"""The three bosses. Each sheet has a loop of eight frames whole, and below it the same loop damaged."""
import math

from art.noise import clouds
from art.palette import Ramp
from art.picture import Picture, sheet, shifted
from art.relief import decal, dome, glow, lamp, plate, score
from art.shapes import Shape, box, disc, limb, oval, polygon, ring, stroke, symmetric, union


def vents(left: float, top: float, right: float, count: int) -> Shape:
    return union(*(box(left, top + 2 * row, right, top + 2 * row) for row in range(count))).paired()


def turret(picture: Picture, x: float, y: float, recoil: float) -> None:
    barrels = union(*(box(x + side - 1, y, x + side + 1, y + 12 - recoil) for side in (-2, 2)))
    dome(picture, disc(x, y, 6.6).paired(), Ramp.STEEL, 1.4, 2)
    dome(picture, barrels.paired(), Ramp.STEEL, 3.4, 1.4)
    dome(picture, symmetric((2, -5), (5, -2), (5, 2), (3, 5)).moved(x, y).paired(), Ramp.GOLD, 2.8, 3)
    score(picture, box(x - 2, y + 1, x - 2, y + 5).paired() | box(x + 2, y + 1, x + 2, y + 5).paired(), -2)


def dreadnought_wings(picture: Picture, phase: float) -> None:
    for index, (x, y) in enumerate(((8, -23), (22, -19), (34, -16))):
        jet = limb((x, y), (x, y - 7 - 1.5 * math.sin(phase * 2 + index * 2)), 3, 0.7)
        glow(picture, jet.paired(), Ramp.FIRE, 2, 1.3)
        dome(picture, box(x - 3.5, y - 1, x + 3.5, y + 10).paired(), Ramp.STEEL, 2.6, 3.6)
        score(picture, box(x - 4, y + 1, x + 4, y + 1).paired(), -2)
    plate(picture, polygon((8, -16), (50, -9), (50, 6), (36, 12), (22, 9), (8, 16)).paired(), Ramp.STEEL, 1)
    score(picture, union(*(box(x, 2, x, 13) for x in range(14, 46, 3))).paired(), 1)
    wing = polygon((10, -17), (28, -14), (46, -8), (46, 0), (38, 6), (24, 3), (10, 9)).paired()
    dome(picture, wing, Ramp.STEEL, 2.9, 2.5)
    seams = stroke(0.5, (24, -14), (24, -8), (21, -5), (21, 4)) | box(40, -10, 40, 5)
    score(picture, seams.paired() & wing)
    edge = polygon((12, -17), (28, -14), (45, -8), (45, -5), (27, -10), (12, -12))
    plate(picture, edge.paired(), Ramp.RED, 3)
    score(picture, vents(16, -7, 19, 5), -2)
    dome(picture, box(48.5, 10, 51.5, 25).paired(), Ramp.STEEL, 3.2, 1.6)
    pod = symmetric((1, -22), (5, -12), (6, 4), (4, 15), (2, 17)).moved(50, 0).paired()
    dome(picture, pod, Ramp.RED, 2.7, 5)
    decal(picture, (box(40, 6, 60, 8) | box(40, 11, 60, 11)).paired() & pod, Ramp.BONE)
    score(picture, box(40, -11, 60, -11).paired() & pod)
    for light in range(3):
        lamp(picture, box(50, light * 4 - 7, 50, light * 4 - 6).paired(), Ramp.GOLD,
             3.6 + 1.4 * math.sin(phase - light * 1.5))
    turret(picture, 31, 0, 1 + math.sin(phase))


def dreadnought(phase: float) -> Picture:
    picture = Picture(117, 67)
    pulse = math.sin(phase)
    dreadnought_wings(picture, phase)
    dome(picture, box(-2.5, 10, 2.5, 26), Ramp.STEEL, 2.8, 3)
    score(picture, box(-3, 21, 3, 21) | box(-3, 23, 3, 23), -2)
    dome(picture, polygon((5, 8), (14, 6), (13, 20), (7, 32), (5, 24)).paired(), Ramp.RED, 2.8, 3.5)
    dome(picture, symmetric((5, -25), (12, -17), (15, -2), (12, 10), (5, 18)), Ramp.STEEL, 3, 6)
    score(picture, stroke(0.5, (6, -22), (7, -12), (13, -8)).paired() | vents(7, 9, 9, 2))
    dome(picture, symmetric((2, -27), (5, -19), (4, -10)), Ramp.RED, 2.9, 3)
    lamp(picture, box(-2, -15, 2, -14), Ramp.BLUE, 4)
    plate(picture, symmetric((0, 12), (5, 10), (3, 15), (0, 17)), Ramp.RED, 3)
    dome(picture, ring(7.6, 3.4), Ramp.GOLD, 2.6, 1.8)
    lamp(picture, disc(0, 0, 5.6), Ramp.BLUE, 1.6 + 0.6 * pulse, 0.7)
    plate(picture, box(6, -1, 10, 1).around(4).turned(math.pi / 4), Ramp.STEEL, 3)
    return picture


def tentacle(picture: Picture, x: float, y: float, heading: float, joints: int, phase: float) -> None:
    beads = []
    for joint in range(joints):
        radius = 4.2 - 3 * joint / joints
        beads.append(disc(x, y, radius).paired())
        heading += 0.05 + 0.2 * math.sin(phase - joint * 0.7)
        x, y = x + math.cos(heading) * radius * 1.15, y + math.sin(heading) * radius * 1.15
    glow(picture, disc(x, y, 1.9).paired(), Ramp.GREEN, 3.4)
    for joint, bead in reversed(list(enumerate(beads))):
        dome(picture, bead, Ramp.VIOLET, 3.4 + joint / 10, 3)


def leviathan(phase: float) -> Picture:
    picture = Picture(123, 79)
    breath = math.sin(phase)
    tentacle(picture, 24, -4, 0.35, 11, phase)
    tentacle(picture, 17, 3, 0.8, 10, phase + 2)
    tentacle(picture, 7, 7, 1.15, 8, phase + 4)
    horn = disc(31, -23, 17) - disc(27, -29, 16.5) - box(0, -50, 24, 0)
    dome(picture, horn.paired(), Ramp.BONE, 3.4, 3)
    for x, y in ((9, -34), (21, -30)):
        dome(picture, limb((x * 0.6, -18), (x, y), 4, 0.5).paired(), Ramp.BONE, 3.4, 3)
    for x, y, size in ((27, -9, 8), (20, -10, 11), (11, -11, 13)):
        lobe = oval(x + breath * x / 30, y, size * 0.85, size + 1)
        dome(picture, lobe.paired(), Ramp.VIOLET, 2.7, size * 0.8)
    for index, (x, y, spot) in enumerate(((31, -8, 1.2), (24, -14, 2.3), (25, -5, 1.2), (16, -18, 1.2))):
        lamp(picture, disc(x, y, spot).paired(), Ramp.GREEN, 3 + math.sin(phase + index), 1)
    fang = (disc(3, 9, 10) - disc(-1, 11, 9.5)) & box(3, 4, 20, 30)
    dome(picture, fang.moved(breath, 0).paired(), Ramp.BONE, 3.6, 2)
    dome(picture, symmetric((0, -29), (8, -23), (14, -8), (13, 3), (6, 11), (0, 13)), Ramp.VIOLET, 3, 9)
    for y in (-16, -20, -24):
        dome(picture, symmetric((0, y - 3), (9 + (y + 16) * 0.6, y - 1), (0, y + 4)), Ramp.BONE, 3.2, 2)
    eye = disc(0, 2, 12) & disc(0, -8, 12)
    score(picture, disc(0, 2, 13.4) & disc(0, -8, 13.4), -3)
    dome(picture, eye, Ramp.BONE, 4.2, 6)
    glance = round(2 * math.sin(phase))
    glow(picture, disc(glance, -3, 5.6) & eye, Ramp.FIRE, 1, 1.1)
    glow(picture, oval(glance, -3, 1.4, 4.4), Ramp.INK, 0)
    glow(picture, disc(glance - 2.5, -5.5, 0.8), Ramp.FIRE, 5)
    return picture


def halo(phase: float) -> Picture:
    picture = Picture(81, 81)
    turn = phase / 6
    dome(picture, box(10, -1.5, 26, 1.5).around(6).turned(turn), Ramp.STEEL, 2.4, 2)
    dome(picture, ring(25, 5), Ramp.STEEL, 2.2, 2.5)
    glow(picture, ring(25, 1.2), Ramp.GREEN, 3.6 + math.sin(phase * 2), 0)
    dome(picture, limb((29, 0), (38.5, 0), 3.6, 0.5).around(6).turned(turn), Ramp.STEEL, 3.6, 2.5)
    armour = polygon((20, -6), (28, -11), (32, -5), (32, 5), (28, 11), (20, 6))
    dome(picture, armour.around(6).turned(turn), Ramp.GOLD, 2.7, 5)
    score(picture, (box(22, 4.6, 31, 5.4) | box(22, -5.4, 31, -4.6)).around(6).turned(turn))
    lamp(picture, disc(26, 0, 2.4).around(6).turned(turn), Ramp.BLUE, 2.6, 1.2)
    dome(picture, box(10, -2.2, 17.5, 2.2).around(8).turned(-phase / 8), Ramp.BONE, 3.2, 2)
    dome(picture, disc(0, 0, 14), Ramp.STEEL, 2.9, 6)
    score(picture, box(9, -0.4, 14, 0.4).around(4).turned(math.pi / 4), -2)
    dome(picture, ring(8.6, 2.6), Ramp.GOLD, 3, 1.4)
    lamp(picture, disc(0, 0, 6.8), Ramp.GREEN, 1.5 + 0.6 * math.sin(phase), 0.65)
    return picture


def scorched(whole: Picture, phase: float) -> Picture:
    """Holes burnt through the hull, with embers in them."""
    picture = whole.centred(whole.width, whole.height)
    burn = clouds(picture.x / 128, picture.y / 128, 11, 2, 5) * (abs(picture.x) + abs(picture.y) > 13)
    holes = (burn > 0.25) & picture.solid
    picture.shade(burn > 0.1, -1)
    picture.shade(shifted(holes, 0, 1), 2)
    picture.paint(holes, Ramp.STEEL, picture.x % 3 == 0)
    embers = 1 - abs(clouds(picture.x / 128, picture.y / 128, 22, 1, 6)) * 5
    picture.paint(holes & (embers > 0), Ramp.FIRE, embers * (3.4 + math.sin(phase * 2)))
    return picture


def pictures() -> dict[str, Picture]:
    loop = [math.tau * step / 8 for step in range(8)]
    result = {}
    for make in (dreadnought, leviathan, halo):
        whole = [make(phase) for phase in loop]
        damaged = [scorched(frame, phase) for frame, phase in zip(whole, loop)]
        result[make.__name__] = sheet([frame.outlined() for frame in whole + damaged], 8)
    return result
