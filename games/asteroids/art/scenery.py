"""The sky, the logo, and the frames of the HUD."""
import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont  # type: ignore[import]

import font
from art.noise import clouds
from art.smooth import Canvas, Field, Point, bell, blur, cover, facing, ramp, rgb, step


def nebula() -> Canvas:
    """Dim, so that whatever matters to play stands out from it."""
    c = Canvas(800, 480)
    u, v = c.x / 900, c.y / 900
    bent_u, bent_v = u + 0.05 * clouds(u, v, 4, 4, 1), v + 0.05 * clouds(u, v, 4, 4, 2)
    gas, dust = clouds(bent_u, bent_v, 4, 6, 3), clouds(bent_u, bent_v, 7, 5, 4)
    band = bent_v + 0.42 * bent_u
    clear = 1 - 0.75 * step(dust + 0.5 * bell(band - 0.01, 0.04), 0.1, 0.9)
    rose = (0.72 * bell(band - 0.05, 0.15) * step(u, 0.5, -0.25) + 0.1) * (0.8 + 0.75 * gas) * clear
    teal = (0.75 * bell(band + 0.03, 0.17) * step(u, -0.3, 0.35) + 0.1) * (0.8 - 0.7 * gas) * clear
    colour = ramp(rose, (0, 0x030309), (0.25, 0x170c30), (0.55, 0x451a58), (0.85, 0x86346a), (1.2, 0xc46c70))
    colour += ramp(teal, (0, 0x000104), (0.25, 0x031228), (0.55, 0x08345a), (0.9, 0x16688a), (1.2, 0x4aa0a8))
    c.paint(np.ones(u.shape), colour)
    return c


def planet() -> Canvas:
    c = Canvas(560, 320)
    x, y = c.x * 0.96 - c.y * 0.28, c.y * 0.96 + c.x * 0.28
    out = c.radius / 122
    depth = np.sqrt(np.maximum(1 - out**2, 0))
    latitude = y / 122 - 0.22 * depth
    belts = clouds(x / 3000, latitude / 3 + 0.012 * clouds(x / 400, y / 200, 6, 3, 5), 7, 4, 6)
    sun = np.clip((-0.66 * c.x - 0.58 * c.y) / 122 + 0.36 * depth, 0, 1)
    orbit: Field = np.hypot(x, y / 0.24)
    rings = step(orbit, 158, 170) * step(orbit, 272, 258) * (1 - 0.85 * bell(orbit - 226, 4))
    rings *= 0.5 + 0.3 * clouds(orbit / 300, np.zeros_like(orbit), 17, 2, 7)
    shadow = step(x, 0, 60) * step(np.abs(y + 0.1 * x), 42, 30) * step(y, 8, -8) * step(x, 230, 130)
    ring_colour = rgb(0x77749a) * (1 - 0.85 * shadow[..., None])
    c.paint(np.where(y < 0, rings, 0), ring_colour)
    ground = ramp(belts, (-0.8, 0x27407c), (0, 0x4f74a8), (0.4, 0x8d8fb8), (0.9, 0xb9a8b8))
    c.paint(cover(c.radius - 122), ground * (0.05 + 0.85 * sun[..., None]) + rgb(0x04050c))
    c.shine(bell(out - 0.99, 0.045) * step(-c.x - c.y, -60, 170) * 0.45, rgb(0x5aa8ff))
    c.paint(np.where(y >= 0, rings, 0), ring_colour)
    return c


def logo() -> Canvas:
    """The name in a heavy, slanted cut of the game's typeface, with a fracture through it."""
    c = Canvas(1000, 200)
    image = Image.new("L", (2000, 400))
    face = ImageFont.truetype(io.BytesIO(font.build(2.2)), 262)
    ImageDraw.Draw(image).text((1000, 302), "SHARDFIELD", fill=255, font=face, anchor="ms")
    shear = (1, 0.2, -40, 0, 1, 0)
    slanted = image.transform(image.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
    fracture: Field = c.y - 6 + c.x * 0.045
    letters = np.asarray(slanted.reduce(2)) / 255 * cover(1.6 - np.abs(fracture))
    c.paint(blur(letters, 9) * 1.3, rgb(0x040616))
    c.shine(blur(letters, 13) * 0.65, rgb(0x2070ff))
    above = ramp(c.y, (-50, 0xffffff), (25, 0x7cc8ff))
    below = ramp(c.y, (-15, 0xffe9a8), (52, 0xff6a20))
    light = 0.4 + 0.78 * facing(blur(letters, 1.8) * 5, (-0.4, -0.6, 0.8))
    c.paint(letters, np.where(fracture[..., None] < 0, above, below) * light[..., None])
    c.shine(bell(fracture, 1.2) * step(np.abs(c.x), 498, 250) * 0.8, rgb(0x9fe8ff))
    return c


def panel(width: int, height: int) -> Canvas:
    """Dark glass with two corners cut, at twice the size that it is drawn."""
    c = Canvas(width, height)
    x, y, cut = width / 2 - 8, height / 2 - 8, 26
    corners: list[Point] = [(cut - x, -y), (x, -y), (x, y - cut), (x - cut, y), (-x, y), (-x, cut - y)]
    shape = c.polygon(corners)
    c.paint(cover(shape) * 0.78, ramp(c.y / y, (-1, 0x0e1c38), (1, 0x060a18)))
    c.paint(cover(np.abs(shape) - 1.0) * 0.55, rgb(0x4f9ee0))
    ends = cover(np.subtract(x + y - 80, np.abs(c.x + c.y)))
    c.paint(cover(np.abs(shape) - 2.2) * ends, rgb(0x7fe4ff))
    return c


def radar() -> Canvas:
    c = panel(640, 280)
    lines: Field = np.minimum(np.abs(c.x % 48 - 24), np.abs(c.y % 48 - 24))
    c.paint(cover(lines - 0.8) * (np.abs(c.x) < 288) * (np.abs(c.y) < 108) * 0.16, rgb(0x4fb8ff))
    return c


def reticle() -> Canvas:
    c = Canvas(64, 64)
    axes = np.minimum(np.abs(c.x), np.abs(c.y))
    c.paint(cover(np.maximum(np.abs(c.radius - 20) - 1.5, 7 - axes)), rgb(0xffffff))
    ticks = np.maximum(np.abs(c.radius - 22) - 7, axes - 1.4)
    c.paint(cover(np.minimum(ticks, c.radius - 2.4)), rgb(0xffffff))
    return c


def pictures() -> dict[str, list[list[Canvas]]]:
    return {"nebula": [[nebula()]], "planet": [[planet()]], "logo": [[logo()]], "panel": [[panel(640, 188)]],
            "radar": [[radar()]], "reticle": [[reticle()]]}
