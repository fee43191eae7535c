"""Input methods, fingers, drops and links under X11, where the Linux and SDL3 back ends both run."""

import contextlib
import os
import pathlib
import signal
import subprocess
import unittest
from unittest import mock

from Xlib import display

from desktop import Window, cursor_pixels, run, wait_for, xdotool
from drag_source import DragSource
from test_entry import CODE_FIELD, FIELD, KEY_LEFT, LEFT, LINK, PICTURE, CommandTest, clipboard
from test_window import MOUSE_LEFT, of_kind, tap, typed
from touch_screen import BEGIN, END, UPDATE, TouchScreen

IS_SDL = os.environ.get("PLAY_PLATFORM") == "sdl"
KEY_G = 10


class Korean(CommandTest):
    """With uim's Korean method, in which g, k and s make ㅎ, 하 and 한."""

    def setUp(self):
        super().setUp()
        # uim serves only the locales of its languages, and all that matters of one is its encoding.
        os.symlink("/usr/lib/locale/C.utf8", os.path.join(self.folder, "ko_KR.UTF-8"))
        self.korean = {"LOCPATH": self.folder, "LC_ALL": "ko_KR.UTF-8", "XMODIFIERS": "@im=uim"}
        self.start_method()
        # glibc's newlocale leaks its copy of LOCPATH.
        leaks = pathlib.Path(self.folder, "leaks.txt")
        leaks.write_text("leak:argz_add_sep\n")
        self.open("commands", **self.korean, LSAN_OPTIONS=f"suppressions={leaks}")

    def start_method(self):
        settings = pathlib.Path(self.folder, "settings.scm")
        settings.write_text('(require-module "byeoru")\n'
                            "(define default-widget_byeoru_input_mode 'action_byeoru_hangulchar)\n")
        self.method = subprocess.Popen(
            ["uim-xim", "--engine=byeoru"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={**os.environ, **self.korean, "HOME": self.folder, "LIBUIM_USER_SCM_FILE": str(settings)})
        self.addCleanup(self.stop_method)
        wait_for("the method", self.method_runs)

    def stop_method(self):
        self.method.kill()
        self.method.wait()
        wait_for("the method's end", lambda: not self.method_runs())

    def method_runs(self):
        with contextlib.closing(display.Display()) as server:
            name = server.intern_atom("@server=uim")
            listed = server.screen().root.get_full_property(server.intern_atom("XIM_SERVERS"), 0)
            return bool(listed and name in listed.value and server.get_selection_owner(name))

    def compose(self):
        xdotool("key", "g", "k", "s")
        return self.probe.until(r"composition 3 \[한\]")

    def assert_plays(self):
        xdotool("key", "g")
        lines = self.probe.until(f"up {KEY_G} 0") + self.events()
        self.assertEqual([line for line in lines if line in tap(KEY_G)], tap(KEY_G))
        self.assertEqual(typed(lines), "g")

    def test_it_composes_only_in_a_field_for_text_and_keeps_its_keys(self):
        self.assert_plays()
        self.command(FIELD)
        lines = self.compose()
        xdotool("key", "BackSpace", "Left")
        lines += self.probe.until(LEFT)
        self.assertEqual(of_kind(lines, "composition")[-1], "composition 0 []")
        self.assertEqual(of_kind(lines, "down", "text", "edit"),
                         [f"text {ord('하')}", f"down {KEY_LEFT} 0", LEFT])
        self.command(FIELD)
        self.assert_plays()
        self.command(CODE_FIELD)
        self.assert_plays()

    def test_a_click_commits_once(self):
        self.point_at(5, 5)
        self.command(FIELD)
        self.compose()
        xdotool("click", 1)
        self.assertEqual(of_kind(self.probe.until(f"down {MOUSE_LEFT} 0"), "composition", "text"),
                         ["composition 0 []", f"text {ord('한')}"])
        self.assertEqual(typed(self.compose()), "")

    def test_it_may_end_and_start_again(self):
        self.command(FIELD)
        self.compose()
        self.stop_method()
        self.probe.until(f"text {ord('한')}")
        self.assert_plays()
        self.start_method()
        self.compose()
        self.close(self.probe, self.window)


class Desktop(CommandTest):
    def test_dropped_files_come_with_their_names_decoded(self):
        self.open()
        x, y = self.window.area()[:2]
        source = DragSource(self.window.number)
        self.addCleanup(source.display.close)
        files = b"file:///tmp/%E5%9C%B0%E5%9B%B3%201.tmx\r\nfile://localhost/b%25.png\r\n"
        for types in (["text/uri-list"], ["a/a", "b/b", "c/c", "text/uri-list"]):
            self.assertTrue(source.drop(types, files, x + 30, y + 40))
            self.assertEqual(of_kind(self.probe.until(".*png"), "drop"),
                             ["drop 30 40 /tmp/地図 1.tmx", "drop 30 40 /b%.png"])
        self.assertFalse(source.drop(["image/png"], b"", x + 30, y + 40))

    def test_the_cursor_can_be_a_picture(self):
        self.open("commands")
        self.point_at(50, 60)
        self.command(PICTURE)
        wait_for("the picture", lambda: [pixel & 0xFFFFFFFF for pixel in cursor_pixels()]
                 == [0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0x80808080, 0xFF000000, 0])

    def test_a_link_goes_as_one_argument_to_an_opener_that_is_no_child(self):
        opener, record = pathlib.Path(self.folder, "xdg-open"), pathlib.Path(self.folder, "opened")
        os.mkfifo(record)
        opener.write_text(f'#!/bin/sh\necho "$# $1" >{record}\n')
        opener.chmod(0o755)
        self.open("commands", PATH=self.folder, DBUS_SESSION_BUS_ADDRESS=f"unix:path={self.folder}/no-bus")
        self.assertEqual(of_kind(self.command(LINK), "failed:"), [])
        # The opener is still waiting for this end of the pipe.
        pid = self.probe.process.pid
        self.assertEqual(subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout, b"")
        self.assertEqual(run("cat", record), "1 http://127.0.0.1:1/?a=$(b)&c;d")
        opener.unlink()
        self.assertRegex("\n".join(self.command(LINK)), "failed: can't open a link")

    def test_languages_and_density_are_the_desktops(self):
        _, name = self.start_bare_display()
        subprocess.run(["xrdb", "-display", name, "-nocpp"], input=b"Xft.dpi: 144\n", check=True)
        probe = self.start(DISPLAY=name, LANGUAGE="pt_BR:ja", LC_ALL="", LC_MESSAGES="sr_RS@latin",
                           LANG="de_DE.UTF-8")
        probe.until("languages pt-BR,ja,sr-Latn-RS")
        probe.until("density 1.5")

    def test_fingers_are_numbered_and_only_the_first_is_the_pointer(self):
        screen = TouchScreen(self)
        probe = self.start(DISPLAY=screen.name)
        probe.until("window .*")
        with mock.patch.dict(os.environ, DISPLAY=screen.name):
            x, y = Window(xdotool("search", "--sync", "--onlyvisible", "--class", "probe")).area()[:2]
        for finger, change, across, down in ((7, BEGIN, 10, 20), (9, BEGIN, 100, 90), (7, UPDATE, 30, 40),
                                             (7, END, 30, 40), (9, UPDATE, 110, 95), (9, END, 110, 95)):
            screen.touch(finger, change, x + across, y + down)
        lines = of_kind(probe.until("touch 1 up.*"), "touch", "finger", "down", "up")
        self.assertEqual(lines, [
            "touch 0 down 10 20", "finger pointer 10 20", f"finger down {MOUSE_LEFT} 0",
            "touch 1 down 100 90", "touch 0 down 30 40", "finger pointer 30 40",
            "touch 0 up 30 40", "finger pointer 30 40", f"finger up {MOUSE_LEFT} 0",
            "touch 1 down 110 95", "touch 1 up 110 95"])

    if not IS_SDL:
        def test_input_goes_on_past_a_stuck_clipboard_and_its_late_answer_is_pasted(self):
            owner = self.copy("late")
            self.open("commands")
            self.command(FIELD)
            owner.send_signal(signal.SIGSTOP)
            xdotool("key", "ctrl+v", "x")
            self.assertEqual(typed(self.events()), "x")
            owner.send_signal(signal.SIGCONT)
            self.assertEqual(typed(self.probe.until("text 101")), "late")

        def test_a_paste_past_the_limit_is_refused_and_its_owner_is_left_free(self):
            self.copy("a" * (3 << 20))
            self.open("commands")
            self.command(FIELD)
            xdotool("key", "ctrl+v")
            self.probe.until(".*more than 1048576 bytes.*")
            self.assertEqual(len(clipboard()), 3 << 20)
            self.assertEqual(typed(self.events()), "")


# uim crashes on the input context that SDL makes.
if IS_SDL:
    del Korean

if __name__ == "__main__":
    unittest.main()
