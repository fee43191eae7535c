"""The relay's time limit on a browser's handshake, which takes that long to show."""

import unittest

import packets
from programs import RelayTest


class Patience(RelayTest):
    def test_an_unanswered_handshake_is_repeated_and_then_forgotten(self):
        relay = self.relay()
        udp = self.udp(relay.address)
        udp.send(packets.client_hello(packets.dtls_cookie(udp)))
        first, again = udp.recv(2048), udp.recv(2048)
        self.assertEqual(again[13:60], first[13:60])
        relay.reaches("failed_browser_handshakes_total", 1)
        self.assertEqual(relay.metric("connections"), 0)


if __name__ == "__main__":
    unittest.main()
