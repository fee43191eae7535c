"""What can go wrong under the Linux back end, through tests/platform/probe.c."""

import os
import re
import signal
import time
import unittest
from unittest import mock

from desktop import Window, cursor_pixels, loudness, run, shows_text, wait_for, xdotool
from test_window import CODE_Q, SPACE, ProbeTest, is_the_tone, shows_quarters, typed


def shares_memory(program):
    with open(f"/proc/{program.process.pid}/maps") as maps:
        return "/SYSV" in maps.read()


class Display(ProbeTest):
    def test_the_program_links_no_device_library(self):
        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", os.environ["PLAY_PROGRAM"]))
        self.assertIn("libc.so.6", needed)
        self.assertEqual([name for name in needed if re.match("lib(X|xcb|E?GL|asound)", name)], [])

    def test_what_is_missing_is_named(self):
        _, no_glx = self.start_bare_display("-extension", "GLX")
        for environment, words in (({"DISPLAY": ""}, "DISPLAY is not set"),
                                   ({"DISPLAY": no_glx}, "no OpenGL"),
                                   ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "no OpenGL 3.3"),
                                   (self.without_libraries("libGL.so.1"), "libGL.so.1")):
            probe = self.start("gl", **environment)
            probe.until(f"failed: .*{words}.*")
            self.assertEqual(probe.end(), 1)

    def test_pixels_are_shared_with_the_server(self):
        self.open()
        self.assertTrue(shares_memory(self.probe))

    def test_pixels_arrive_with_no_extensions_and_no_window_manager(self):
        _, name = self.start_bare_display("-extension", "MIT-SHM", "-extension", "RANDR")
        probe = self.start(DISPLAY=name)
        probe.until("visible 1")
        with mock.patch.dict(os.environ, DISPLAY=name):
            Window(xdotool("search", "--class", "probe")).wait_to_show("four colours", shows_quarters)
        self.assertFalse(shares_memory(probe))

    def test_the_refresh_rate_follows_the_monitor(self):
        _, name = self.start_bare_display()
        probe = self.start(DISPLAY=name)
        probe.until("visible 1")
        # 144 MHz over 1250 by 800 dots.
        run("xrandr", "-d", name, "--newmode", "fast", 144, 1024, 1100, 1200, 1250, 768, 770, 780, 800)
        run("xrandr", "-d", name, "--addmode", "screen", "fast")
        run("xrandr", "-d", name, "--output", "screen", "--mode", "fast")
        probe.until("window 400 300 windowed 144")

    def test_the_cursor_is_hidden_only_on_request(self):
        for arguments in ([], ["hide-cursor"]):
            self.open(*arguments)
            x, y = self.window.area()[:2]
            xdotool("mousemove", x + 50, y + 50 + len(arguments))
            self.probe.until("pointer 50 5.")
            self.assertEqual(any(pixel & 0xFF000000 for pixel in cursor_pixels()), not arguments)
            self.close(self.probe, self.window)

    def test_a_layout_can_change_while_it_runs_in_any_locale(self):
        self.open(LC_ALL="xx_XX.missing")
        self.use_layout("ru")
        xdotool("key", CODE_Q)
        self.assertEqual(typed(self.events()), "й")

    def test_space_does_not_dismiss_an_error_and_its_button_does(self):
        probe = self.start("error")
        window = probe.window()
        window.wait_to_show("the message", shows_text)
        x, y, width, height = window.area()
        xdotool("key", "space", "mousemove", x + 5, y + 5, "click", 1)
        # This wipes the box. It takes events in order, so once it has drawn itself again it has had those.
        run("xrefresh", "-white")
        window.wait_to_show("the message again", shows_text)
        self.assertIsNone(probe.process.poll())
        xdotool("mousemove", x + width - 70, y + height - 32, "click", 1)
        self.assertEqual(probe.end(), 0)

    def test_a_hidden_window_releases_its_keys(self):
        self.open()
        self.hold("space")
        self.probe.until(f"down {SPACE} 0")
        xdotool("windowminimize", self.window.number)
        self.probe.until(f"up {SPACE} 0")

    def ends_in_good_order(self, probe):
        self.assertEqual(probe.end(), 0, probe.lines)
        self.assertIn("close", probe.lines)
        self.assertIn("finished", probe.lines)

    def test_the_loop_finishes_when_the_server_goes(self):
        for arguments in ([], ["gl"]):
            server, name = self.start_bare_display()
            probe = self.start(*arguments, DISPLAY=name)
            probe.until("visible 1")
            server.terminate()
            self.ends_in_good_order(probe)

    def test_the_loop_finishes_when_its_window_is_taken_away(self):
        for arguments in ([], ["gl"]):
            for way in ("windowkill", "windowclose"):
                self.open(*arguments)
                xdotool(way, self.window.number)
                self.ends_in_good_order(self.probe)

    def test_the_loop_finishes_on_a_signal(self):
        self.open()
        self.probe.process.terminate()
        self.ends_in_good_order(self.probe)


class Sound(ProbeTest):
    def test_with_no_alsa_library_it_says_so_and_goes_on(self):
        self.open("tone", **self.without_libraries("libasound.so.2"))
        self.probe.until("silent: .*libasound.*")
        self.close(self.probe, self.window)

    def test_sound_comes_back_after_an_underrun(self):
        self.open("tone")
        microphone = self.listen()
        microphone.wait_to_hear("the tone", 0.1, is_the_tone)
        self.probe.process.send_signal(signal.SIGSTOP)
        microphone.wait_to_hear("silence", 0.1, lambda sound: loudness(sound) == 0)
        self.probe.process.send_signal(signal.SIGCONT)
        microphone.wait_to_hear("the tone", 0.1, is_the_tone)

    def test_the_buffer_grows_when_underruns_keep_coming(self):
        """Only the mixer is late. ALSA may not report the underrun of a process that was stopped."""
        def has_grown():
            buffered = re.findall(r"Buffer Latency: (\d+) usec", run("pactl", "list", "sink-inputs"))
            return buffered and int(buffered[0]) > 30000
        microphone = self.listen()
        self.open("tone", "slow")
        wait_for("a longer buffer", has_grown)
        microphone.wait_to_hear("the tone", 0.1, is_the_tone)

    def assert_mixes_in_real_time(self):
        """It goes on, and is not made as fast as the processor can. Each line is a quarter of a second."""
        def seconds_mixed():
            return sum(line.startswith("mixed") for line in self.probe.lines) / 4
        before = seconds_mixed()
        self.probe.wait_for("more of the mix", lambda: seconds_mixed() >= before + 1.5)
        self.assertLess(seconds_mixed(), 2 * (time.monotonic() - self.probe.started))

    def test_the_mix_goes_on_while_the_device_is_gone_and_is_heard_when_it_is_back(self):
        self.open("tone")
        self.listen().wait_to_hear("the tone", 0.1, is_the_tone)
        run("pactl", "unload-module", "module-null-sink")
        try:
            self.assert_mixes_in_real_time()
        finally:
            run("pactl", "load-module", "module-null-sink", "sink_name=speakers", "rate=48000", "norewinds=1")
        self.listen().wait_to_hear("the tone", 0.1, is_the_tone)

    def test_the_mix_goes_on_while_the_device_is_stalled(self):
        self.open("tone")
        wait_for("a stream", lambda: run("pactl", "list", "short", "sink-inputs"))
        run("pactl", "suspend-sink", "speakers", 1)
        try:
            self.assert_mixes_in_real_time()
        finally:
            run("pactl", "suspend-sink", "speakers", 0)
        self.listen().wait_to_hear("the tone", 0.1, is_the_tone)

    def test_a_device_with_no_clock_is_not_flooded(self):
        path = os.path.abspath(os.path.join(os.path.dirname(__file__), "../platform/null_device.conf"))
        self.open("tone", ALSA_CONFIG_PATH=path)
        self.assert_mixes_in_real_time()


if __name__ == "__main__":
    unittest.main()
