"""Ships an online game for Linux, and has it reach the installed relay. scripts/test-cross runs this."""

import shutil
import unittest

from projects import ROOT, WORK, install, run, start

PREFIX = install()
TICKWELL = PREFIX / "bin/tickwell"


class Online(unittest.TestCase):
    def ship(self, *flags):
        said = run(TICKWELL, "ship", "race", "--target", "linux", *flags)
        run("unzip", "-o", "race/dist/race-linux.zip", "-d", "player")
        return said

    def test_a_game_has_the_relays_that_it_was_last_shipped_with(self):
        self.assertTrue((PREFIX / "lib/systemd/system/tickwell-relay.service").exists())
        relay = self.enterContext(start(TICKWELL, "relay", "--listen", "127.0.0.1:0", "--keys", "keys"))
        self.addCleanup(relay.kill)
        name = next(line for line in relay.stdout if line.startswith("relay ")).split()[1]
        refusing = self.enterContext(start(TICKWELL, "relay", "--listen", "127.0.0.1:0", "--keys", "other"))
        self.addCleanup(refusing.kill)
        address = next(line for line in refusing.stdout if line.startswith("relay "))[6:].partition("/")[0]
        run(TICKWELL, "new", "race")
        shutil.copy(ROOT / "examples/split_screen.c", WORK / "race/src/game.c")
        host = (WORK / "player/race", "--headless", "--host", "--ticks", 1)

        said = self.ship("--relay", f"{address}/{'ab' * 64}", "--relay", name)
        self.assertIn(f"Warning: the relay {name.partition('/')[0]} is on loopback", said)
        self.assertNotIn("libsodium", said)
        self.assertIn("\nlibsodium\n", (WORK / "player/LICENSES.txt").read_text(encoding="utf-8"))
        self.assertRegex(run(*host), r"(?m)^room \w{7}$")

        self.assertIn("Warning: this online game knows no relay", self.ship())
        self.assertIn("this game knows no relay", run(*host, status=2))


if __name__ == "__main__":
    unittest.main()
