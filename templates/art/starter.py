"""Makes a new game's pictures and sounds, and the default icon. Run it as `PYTHONPATH=tools python3 FILE`."""

import math
from pathlib import Path

import numpy as np

from art import studio
from art.smooth import Canvas, Field, bell, cover, ramp, rgb, save, step
from art.synth import decay, fade, glide, layer, lowpass, pulse, sine

TEMPLATES = Path(__file__).resolve().parent.parent
ASSETS = TEMPLATES / "game" / "assets"


def rounded_box(canvas: Canvas, y: float, half_width: float, half_height: float, radius: float) -> Field:
    across = np.abs(canvas.x) - half_width + radius
    down = np.abs(canvas.y - y) - half_height + radius
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return np.asarray(outside + np.minimum(np.maximum(across, down), 0) - radius)


def paint_hero(canvas: Canvas, scale: float) -> None:
    def oval(x: float, y: float, half_width: float, half_height: float) -> Field:
        return canvas.ellipse(x * scale, y * scale, half_width * scale, half_height * scale)

    body = oval(0, 6, 25, 22)
    for side in (-1, 1):
        body = np.minimum(body, np.minimum(oval(side * 13, -16, 7, 13), oval(side * 12, 26, 8, 4)))
    canvas.paint(cover(body - 1.5 * scale), rgb(0x3A1F45))
    canvas.paint(cover(body), ramp(canvas.y / scale, (-28, 0xFFF6E6), (4, 0xFFE3C2), (30, 0xF2A488)))
    for side in (-1, 1):
        canvas.paint(cover(oval(side * 13, -18, 3, 7)), rgb(0xFF9D9A))
        canvas.paint(cover(oval(side * 16, 11, 4.5, 3)) * 0.8, rgb(0xFF8F8F))
        canvas.paint(cover(oval(side * 9, 3, 3.4, 4.8)), rgb(0x2B1736))
        canvas.paint(cover(oval(side * 9 + 1, 1.2, 1.3, 1.6)), rgb(0xFFFFFF))
    canvas.paint(cover(oval(0, 10, 4, 4)) * cover(10.5 * scale - canvas.y), rgb(0x2B1736))


def hero() -> Canvas:
    canvas = Canvas(64, 64)
    paint_hero(canvas, 1)
    return canvas


def icon() -> Canvas:
    canvas = Canvas(256, 256)
    sky = ramp(canvas.y, (-128, 0x1B1B4B), (30, 0x6A3C86), (128, 0xF0866E))
    canvas.paint(cover(rounded_box(canvas, 0, 124, 124, 54)), sky)
    paint_hero(canvas, 3.2)
    return canvas


def default_icon() -> Canvas:
    canvas = Canvas(256, 256)
    canvas.paint(cover(canvas.radius - 124), rgb(0xFFC35C))
    canvas.paint(cover(canvas.polygon([(-30, -52), (60, 0), (-30, 52)]) - 6), rgb(0x0B0D17))
    return canvas


def star() -> Canvas:
    canvas = Canvas(112, 112)
    turns = [(i * math.pi / 5, 10.5 if i % 2 else 21) for i in range(10)]
    shape = canvas.polygon([(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in turns])
    canvas.paint(0.6 * bell(canvas.radius, 28) * step(canvas.radius, 56, 40), rgb(0xFFD166))
    canvas.paint(cover(shape - 3), ramp(canvas.y, (-20, 0xFFF9C9), (0, 0xFFDD55), (20, 0xFFAE34)))
    return canvas


def paint_turf(canvas: Canvas, land: Field, top: float) -> None:
    depth = canvas.y - top
    hem = 11 + 4 * np.abs(np.sin(canvas.x / 7))
    canvas.paint(cover(land), ramp(depth, (10, 0x3E2A5C), (50, 0x241A40)))
    canvas.paint(cover(land) * cover(depth - hem), ramp(depth, (0, 0xA6F0B4), (4, 0x56CDA0), (15, 0x2F9490)))


def ledge() -> Canvas:
    canvas = Canvas(184, 44)
    rock = np.maximum(canvas.ellipse(0, -14, 84, 34), -12 - canvas.y)
    paint_turf(canvas, np.minimum(rounded_box(canvas, -12, 88, 8, 8), rock), -20)
    return canvas


def sky() -> Canvas:
    canvas = Canvas(960, 540)
    x, y = canvas.x, canvas.y
    canvas.paint(np.ones_like(x), ramp(y, (-270, 0x14163F), (-60, 0x47327A), (80, 0xB0568A), (170, 0xFB9A72)))
    for across, down, size in np.random.default_rng(3).uniform((-480, -270, 0.7), (480, -20, 1.5), (70, 3)):
        canvas.paint(cover(np.hypot(x - across, y - down) - size) * step(y, 0, -260), rgb(0xFFF2E0))
    canvas.paint(cover(canvas.ellipse(120, 130, 62, 62)), ramp(y, (68, 0xFFE9B8), (170, 0xFFB27D)))
    hills = ((128, 30, 105, 0x96508A), (162, 20, 77, 0x6B3F7E), (192, 12, 58, 0x4A3169))
    for level, height, length, colour in hills:
        ridge = level + height * (np.sin(x / length + level) + 0.4 * np.sin(x / length * 2.3))
        canvas.paint(cover(ridge - y), rgb(colour))
    paint_turf(canvas, 210 - y, 210)
    return canvas


def main() -> None:
    for picture in (hero, star, ledge, sky):
        save(ASSETS / f"{picture.__name__}.png", [[picture()]])
    save(TEMPLATES / "game" / "icon.png", [[icon()]])
    save(TEMPLATES / "icon.png", [[default_icon()]])

    pitch = glide(0.16, 260, 720, 0.06)
    jump = fade(lowpass(pulse(0.16, pitch), pitch * 2) * decay(0.16, 0.07), 0.004, 0.05)
    notes = [sine(0.4, hertz) * decay(0.4, 0.09) for hertz in (784, 1047, 1568)]
    chime = layer(*((0.055 * i, 0, note) for i, note in enumerate(notes)))
    studio.write_wav(ASSETS / "jump.wav", studio.finish_effect(jump, -20))
    studio.write_wav(ASSETS / "star.wav", studio.finish_effect(chime, -16))


if __name__ == "__main__":
    main()
