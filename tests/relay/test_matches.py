"""Real games in the real relay's rooms, and how it stops under them."""

import os
import signal
import unittest

from programs import PATIENCE, RelayTest

GAME = (os.environ["TICKWELL_GAME"], "--headless", "--monkey", "--hash", "--relay")
STOPPING = "The relay is shutting down"


class Matches(RelayTest):
    def host(self, relay, ticks=60):
        game = self.start(*GAME, relay.name, "--ticks", ticks, "--host", "--wait-for", 2)
        word, code = game.stdout.readline().split()
        self.assertEqual(word, "room")
        return game, code

    def assert_one_hash(self, *games):
        ends = [game.communicate(timeout=PATIENCE) for game in games]
        self.assertEqual([game.returncode for game in games], [0] * len(games), ends)
        self.assertRegex(ends[0][0], r"^tick 60 hash [0-9a-f]{16}\n$")
        self.assertEqual({output for output, _ in ends}, {ends[0][0]})

    def assert_told(self, game):
        self.assertRegex(game.communicate(timeout=PATIENCE)[1], STOPPING)
        self.assertEqual(game.returncode, 1)

    def test_a_draining_relay_makes_no_room_but_sees_a_match_to_one_hash(self):
        relay = self.relay(drain=600)
        host, code = self.host(relay)
        relay.process.send_signal(signal.SIGTERM)
        relay.reaches("draining", 1)
        self.assertRegex(self.fails(*GAME, relay.name, "--ticks", 60, "--host"), STOPPING)
        self.assertEqual([relay.metric(name) for name in ("rooms", "players", "refusals_total")], [1, 1, 1])
        guest = self.start(*GAME, relay.name, "--ticks", 60, "--join", code, "--net", "delay=20,jitter=10")
        self.assert_one_hash(host, guest)
        self.assertIn("Stopping once 1 room has ended, or in 600 seconds", relay.finish())

    def test_when_the_time_is_up_it_stops_and_says_so(self):
        relay = self.relay(drain=1)
        host, _ = self.host(relay)
        relay.stop()
        self.assert_told(host)

    def test_a_second_signal_stops_it_at_once(self):
        relay = self.relay(drain=600)
        host, _ = self.host(relay)
        relay.process.send_signal(signal.SIGINT)
        relay.reaches("draining", 1)
        relay.stop()
        self.assert_told(host)


if __name__ == "__main__":
    unittest.main()
