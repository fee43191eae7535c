"""Finishing: room, echo, loudness, limiting, and the files.

Stereo signals have the shape (2, frames). The stereo processes are circular: what rings past the end comes
back at the start, so a piece of music loops without a seam.
"""

import subprocess
import tempfile
import wave
from pathlib import Path

import numpy as np

from art import synth
from art.synth import RATE, Signal

CEILING = synth.gain(-1.5)


def _convolve(signal: Signal, impulse: Signal) -> Signal:
    length = signal.shape[-1]
    return np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(impulse, length), length)


def _room(seconds: float, seed: int) -> Signal:
    """The answer of a room that takes `seconds` to fall by 60 dB, and loses its treble first."""
    tail = synth.lowpass(synth.noise(seconds, seed), synth.glide(seconds, 7000, 1500, seconds / 3))
    tail = synth.fade(synth.highpass(tail, 250) * synth.decay(seconds, seconds / 6.9), 0.03, 0.05)
    return tail / float(np.linalg.norm(tail))


def with_room(signal: Signal, seconds: float, decibels: float) -> Signal:
    """A mono effect with reverberation, longer by its tail."""
    dry = np.pad(signal, (0, synth.frames(seconds)))
    return dry + _convolve(dry, _room(seconds, 1)) * synth.gain(decibels)


def reverb(stereo: Signal, seconds: float) -> Signal:
    """The reverberation alone."""
    return _convolve(stereo, np.stack([_room(seconds, 1), _room(seconds, 2)]))


def echo(stereo: Signal, delay: int, feedback: float = 0.45) -> Signal:
    """The echoes alone, `delay` frames apart, on the left and the right in turn."""
    source = synth.lowpass(stereo.mean(axis=0), 3500)
    echoes = np.zeros_like(stereo)
    for repeat in range(6):
        echoes[repeat % 2] += np.roll(source, delay * (repeat + 1)) * feedback**repeat
    return echoes


def pan(signal: Signal, position: float) -> Signal:
    """Places a mono signal from -1 (left) to 1 (right) at constant power."""
    angle = (position + 1) * np.pi / 4
    return np.stack([signal * np.cos(angle), signal * np.sin(angle)])


def without_rumble(signal: Signal) -> Signal:
    """Takes out DC and what lies under 35 Hz, which uses headroom and is not heard."""
    length = signal.shape[-1]
    ratio = np.fft.rfftfreq(length, 1 / RATE) / 35
    return np.fft.irfft(np.fft.rfft(signal) * ratio**2 / np.hypot(1, ratio**2), length)


def loudness(signal: Signal) -> float:
    """The level of the loudest tenths of a second in decibels, with bass counting less and treble more."""
    window = synth.frames(0.1)
    rows = np.atleast_2d(signal)
    length = -(-rows.shape[1] // window) * window
    frequency = np.fft.rfftfreq(length, 1 / RATE)
    treble = np.hypot(1, frequency / 1500) / np.hypot(1, frequency / 2400)
    weight = treble * frequency / np.hypot(frequency, 90)
    heard = np.fft.irfft(np.fft.rfft(rows, length) * weight, length)
    powers = np.sort(np.mean(heard**2, axis=0).reshape(-1, window).mean(axis=1))
    sounding = powers[powers > powers[-1] / 1000]
    return float(10 * np.log10(np.mean(sounding[-max(1, len(sounding) // 5):])))


def at_loudness(signal: Signal, decibels: float) -> Signal:
    return signal * synth.gain(decibels - loudness(signal))


def limit(signal: Signal) -> Signal:
    """Turns the level down smoothly around each peak that is over the ceiling."""
    reach = 256
    needed = CEILING / np.maximum(np.max(np.abs(np.atleast_2d(signal)), axis=0), CEILING)
    span = 1
    while span <= reach:
        needed = np.minimum(needed, np.roll(needed, span))
        span *= 2
    window = np.hanning(span)
    return signal * np.roll(_convolve(needed, window / np.sum(window)), 1 - span)


def finish_effect(signal: Signal, decibels: float) -> Signal:
    """Sets an effect's loudness, cuts its inaudible tail, and brings both ends to zero."""
    margin = synth.frames(0.05)
    level = limit(at_loudness(without_rumble(np.pad(signal, (synth.frames(0.1), margin))), decibels))
    level = level[synth.frames(0.1):]
    end = int(np.flatnonzero(np.abs(level) > synth.gain(-58))[-1])
    return synth.fade(level[:end], 0.001, min(0.1, end / RATE / 5))


def write_wav(path: Path, signal: Signal) -> None:
    channels = np.atleast_2d(signal)
    if not np.all(np.abs(channels) <= 1):
        raise ValueError(f"{path}: the signal would clip, or is not a number")
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(len(channels))
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(channels.T * 32767).astype("<i2").tobytes())


def write_ogg(path: Path, signal: Signal, title: str, quality: float) -> None:
    """Encodes with oggenc. The fixed serial number makes the same signal give the same file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "source.wav"
        write_wav(source, signal)
        options = ["--quiet", "--serial=1", f"--quality={quality}", f"--title={title}", f"--output={path}"]
        subprocess.run(["oggenc", *options, str(source)], check=True)
