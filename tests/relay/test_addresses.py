"""A relay on every address, and on its usual port. This moves into a network that has only loopback."""

import fcntl
import os
import socket
import struct
import subprocess
import sys
import unittest

from packets import Noise, dtls_cookie
from programs import TICKWELL, Relay, RelayTest

UNSHARE = ("unshare", "--map-root-user", "--net")


class Addresses(RelayTest):
    def test_by_default_it_listens_on_loopback_alone(self):
        relay = Relay(self.start(TICKWELL, "relay"))
        self.assertEqual(relay.address, ("127.0.0.1", 7777))
        dtls_cookie(self.udp(relay.address))
        with self.assertRaises(ConnectionRefusedError):
            dtls_cookie(self.udp(("127.0.0.2", 7777)))
        relay.stop()

    def test_on_every_address_it_answers_from_the_one_that_was_spoken_to(self):
        for listen, others in (("0.0.0.0:0", []), ("[::]:0", ["::1"])):
            relay = self.relay(listen=listen)
            self.assertEqual(relay.address[0], "127.0.0.1")
            machines = [self.udp((ip, relay.address[1])) for ip in ("127.0.0.2", "127.0.0.3", *others)]
            for udp in machines:
                dtls_cookie(udp)
                noise = Noise(relay.key)
                noise.take_accept(noise.knock(udp))
            self.assertIn("give it to --advertise", relay.stop())


def start_loopback():
    set_flags, up = 0x8914, 1
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, set_flags, struct.pack("16sH22x", b"lo", up))


if __name__ == "__main__":
    if "IN_OWN_NETWORK" in os.environ:
        start_loopback()
        unittest.main()
    elif subprocess.run([*UNSHARE, "true"], check=False).returncode == 0:
        os.environ["IN_OWN_NETWORK"] = "1"
        os.execvp(UNSHARE[0], [*UNSHARE, sys.executable, "-B", *sys.argv])
    else:
        print("This does not apply, since this system gives no network namespaces.")
