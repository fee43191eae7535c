"""The cursor and the hover of examples/puzzle.c, in a real window."""

import unittest

import numpy as np

from desktop import DesktopTest, cursor_pixels, wait_for, xdotool

CANVAS_WIDTH = 960
SKY, FIRST_CARD = (20, 20), (120, 400)


class Puzzle(DesktopTest):
    def point_at(self, place: tuple[int, int]) -> None:
        x, y, width, _ = self.window.area()
        xdotool("mousemove", x + place[0] * width // CANVAS_WIDTH, y + place[1] * width // CANVAS_WIDTH)

    def test_a_card_has_a_hand_and_is_lit_until_the_mouse_leaves_the_window(self) -> None:
        xdotool("mousemove", 0, 0)
        game = self.start("--renderer", "soft")
        self.window = game.window()
        unlit = self.window.wait_to_show("the town", lambda seen: seen.max() > 200 and seen.min() > 0)
        self.point_at(FIRST_CARD)
        self.window.wait_to_show("a lit card", lambda picture: not np.array_equal(picture, unlit))
        hand = cursor_pixels()
        xdotool("mousemove", 0, 0)
        self.window.wait_to_show("no lit card", lambda picture: np.array_equal(picture, unlit))
        self.point_at(SKY)
        wait_for("an arrow", lambda: cursor_pixels() != hand)
        self.point_at(FIRST_CARD)
        wait_for("a hand", lambda: cursor_pixels() == hand)
        self.close(game, self.window)


if __name__ == "__main__":
    unittest.main()
