"""The relay's handshakes against other implementations, and what it does for an address that is unproved."""

import hashlib
import random
import re
import socket
import ssl
import struct
import sys
import unittest

import packets
from packets import Noise, client_hello, stun_check
from programs import PATIENCE, RelayTest


def answers_to(udp, datagram):
    """The relay answers in order, so all that comes before the answer to a later check is for this."""
    check = stun_check()
    udp.send(datagram)
    udp.send(check)
    return list(iter(lambda: (packet := udp.recv(2048))[8:20] != check[8:20] and packet, False))


class Desktops(RelayTest):
    def test_dissononce_shakes_hands_and_makes_a_room(self):
        relay = self.relay()
        udp = self.udp(relay.address)
        noise = Noise(relay.key)
        noise.take_accept(noise.knock(udp))
        # Version 1, one seat, the name, 60 ticks a second, two seats in all, and no start by itself.
        create = bytes([1, 1, 6]) + b"Amelie" + bytes([60, 2, 0])
        talk = bytes([1, len(create)]) + create
        udp.send(noise.seal(0, bytes([16, 0, len(talk)]) + talk))
        while b"Amelie" not in noise.unseal(packet := udp.recv(2048)):
            pass
        self.assertNotIn(b"Amelie", packet)
        self.assertEqual(relay.metric("rooms"), 1)

    def test_a_hello_for_another_key_is_refused(self):
        relay = self.relay()
        answer = Noise(self.relay(keys="other").key).knock(self.udp(relay.address))
        self.assertEqual((answer[0], answer[-1], relay.metric("connections")), (packets.REFUSAL, 2, 0))


class Browsers(RelayTest):
    def test_a_check_is_told_its_address(self):
        for listen, family in (("127.0.0.1:0", 1), ("[::1]:0", 2)):
            udp = self.udp(self.relay(listen=listen).address)
            ip, port = udp.getsockname()[:2]
            # These lengths end the signed part at each place in a block of SHA-1.
            for length in range(4, 72, 4):
                check = stun_check(b"tickwell:" + b"a" * length)
                udp.send(check)
                masked = bytes(a ^ b for a, b in zip(socket.inet_pton(udp.family, ip), check[4:20]))
                address = packets.attribute(0x0020, struct.pack(">HH", family, port ^ 0x2112) + masked)
                self.assertEqual(udp.recv(2048), packets.stun(0x0101, check[8:20], address))

    def test_a_check_that_is_not_for_a_relay_gets_no_answer(self):
        udp = self.udp(self.relay().address)
        bare = b"\0\1\0\0" + packets.MAGIC + bytes(12)
        good = stun_check()
        for check in (bare, stun_check(user=b"another:Ab12"), stun_check(password=b"guess"),
                      good[:-1] + bytes([good[-1] ^ 1])):
            self.assertEqual(answers_to(udp, check), [])

    def test_openssl_sees_the_certificate_that_was_printed(self):
        relay = self.relay()
        # Its input stays open until SCTP's first packet, from and to port 5000, has come through.
        client = self.start(sys.executable, "-c", f"""if True:
            from subprocess import PIPE, Popen
            with Popen("openssl s_client -dtls1_2 -connect 127.0.0.1:{relay.address[1]}".split(),
                       stdin=PIPE, stdout=PIPE) as openssl:
                seen = b""
                while bytes.fromhex("13881388") not in seen:
                    seen += openssl.stdout.read1() or exit(1)
                openssl.communicate()
                print(seen.decode("ascii", "ignore"))""")
        seen, errors = client.communicate(timeout=PATIENCE)
        self.assertEqual(client.returncode, 0, errors)
        pem = re.search(r"-+BEGIN CERT.*END CERTIFICATE-+", seen, re.S)[0]
        self.assertEqual(hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).digest(), relay.fingerprint)
        relay.reaches("browsers", 0)
        self.assertEqual(relay.metric("failed_browser_handshakes_total"), 0)


class Strangers(RelayTest):
    def test_they_are_sent_no_more_than_they_sent_and_are_not_remembered(self):
        relay = self.relay(listen="[::1]:0")
        udp = self.udp(relay.address)
        noise = Noise(relay.key)
        chance = random.Random(1)
        seeds = [noise.hello(), noise.hello(version=2), stun_check(), client_hello(), client_hello(bytes(16)),
                 client_hello(cut=36), stun_check(more=b""), bytes([packets.DATA]) + bytes(40)]
        self.assertEqual([len(answers_to(udp, seed)) for seed in seeds], [1, 1, 1, 1, 1, 1, 0, 0])
        for seed in seeds:
            cut = [seed[:size] for size in range(len(seed))]
            changed = [seed[:at] + chance.randbytes(1) + seed[at + 1:] for at in range(len(seed))]
            for datagram in (*cut, *changed, seed + bytes(1400), seed + bytes(9000)):
                self.assertLessEqual(sum(map(len, answers_to(udp, datagram))), len(datagram), datagram.hex())
        self.assertEqual(relay.metric("connections"), 0)

    def test_a_cookie_is_good_only_from_the_address_that_got_it(self):
        relay = self.relay()
        owner, other = self.udp(relay.address), self.udp(relay.address)
        cookie = packets.dtls_cookie(owner)
        self.assertEqual([len(answer) for answer in answers_to(other, client_hello(cookie))], [44])
        self.assertEqual([answer[0] for answer in answers_to(other, Noise(relay.key).hello(cookie))],
                         [packets.RETRY])
        self.assertEqual(relay.metric("connections"), 0)
        server_hello = answers_to(owner, client_hello(cookie))[0]
        self.assertEqual((server_hello[0], server_hello[13], relay.metric("browsers")), (22, 2, 1))


if __name__ == "__main__":
    unittest.main()
