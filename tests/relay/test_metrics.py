"""The relay's HTTP port."""

import re
import unittest
from pathlib import Path

import packets
from programs import RelayTest, read_to_end


class Metrics(RelayTest):
    def test_each_has_a_type_and_help_and_is_in_the_manual(self):
        manual = (Path(__file__).parents[2] / "docs/relay.md").read_text(encoding="utf-8")
        families = self.relay().families()
        self.assertGreater(len(families), 20)
        for family in families:
            [sample] = family.samples
            self.assertEqual(family.type, "counter" if sample.name.endswith("_total") else "gauge")
            self.assertTrue(family.documentation)
            self.assertIn(sample.name.removeprefix("tickwell_relay_"), re.findall(r"`(\w+)`", manual))

    def test_datagrams_are_counted(self):
        relay = self.relay()
        udp = self.udp(relay.address)
        check = packets.stun_check()
        udp.send(b"noise")
        udp.send(check)
        answer = udp.recv(2048)
        expected = {"received_datagrams": 2, "received_bytes": 5 + len(check), "ignored_datagrams": 1,
                    "sent_datagrams": 1, "sent_bytes": len(answer)}
        self.assertEqual({name: relay.metric(f"{name}_total") for name in expected}, expected)

    def test_any_other_request_is_refused(self):
        relay = self.relay()
        for request, status in ((b"GET / HTTP/1.1\r\n\r\n", 404), (b"POST /metrics HTTP/1.1\r\n\r\n", 405),
                                (b"\0\xff\n\n", 400), (b"GET /metrics HTTP/1.1\r\nA: " + b"a" * 9000, 431)):
            answer = relay.ask(request)
            self.assertEqual(answer.split()[1], str(status))
            self.assertNotIn("tickwell_relay", answer)

    def test_scrapers_that_are_silent_or_slow_hold_up_nothing(self):
        relay = self.relay()
        silent = [self.enterContext(relay.connect()) for _ in range(20)]
        slow = self.enterContext(relay.connect())
        slow.sendall(b"GET /met")
        packets.dtls_cookie(self.udp(relay.address))
        self.assertEqual(relay.metric("sent_datagrams_total"), 1)
        slow.sendall(b"rics HTTP/1.0\r\n\r\n")
        self.assertIn("\ntickwell_relay_rooms 0\n", read_to_end(slow))
        self.assertEqual(read_to_end(silent[0]), "")


if __name__ == "__main__":
    unittest.main()
