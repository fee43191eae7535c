"""The relay's flags, its keys and its unit."""

import hashlib
import re
import shutil
import ssl
import stat
import subprocess
import unittest
from pathlib import Path

from programs import TICKWELL, Relay, RelayTest

KEY = "ab" * 64


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


class Keys(RelayTest):
    def test_they_are_made_once_and_are_private(self):
        first = self.relay(keys="new/keys")
        self.assertIn("Made new keys in new/keys/keys.pem", first.stop())
        folder = self.folder / "new/keys"
        self.assertEqual({path.name: mode_of(path) for path in (folder, *folder.iterdir())},
                         {"keys": 0o700, "keys.pem": 0o600})
        pem = re.search(r"-+BEGIN CERT.*END CERTIFICATE-+", (folder / "keys.pem").read_text(), re.S)[0]
        self.assertEqual(hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).digest(), first.fingerprint)

        second = self.relay(keys="new/keys")
        self.assertEqual((second.key, second.fingerprint, second.stop()), (first.key, first.fingerprint, ""))
        self.assertNotEqual(self.relay(keys="other").key, first.key)

    def test_damaged_ones_are_named_and_left_alone(self):
        self.relay().stop()
        path = self.folder / "keys/keys.pem"
        good = path.read_text()

        def changed(at):
            return good[:at] + ("1" if good[at] == "0" else "0") + good[at + 1:]

        damage = {"empty": "", "cut": good[:len(good) // 2], "secret": changed(20),
                  "private key": changed(good.index("BEGIN PRIVATE") + 90),
                  "signature": changed(good.index("-----END CERT") - 12)}
        for name, text in damage.items():
            with self.subTest(name):
                path.write_text(text)
                self.assertIn("keys/keys.pem: these keys are damaged",
                              self.fails(TICKWELL, "relay", "--listen", "127.0.0.1:0", "--keys", "keys"))
                self.assertEqual(path.read_text(), text)

    def test_a_link_to_ones_that_are_missing_is_not_replaced(self):
        (self.folder / "keys.pem").symlink_to("not mounted")
        self.assertIn("keys.pem: can't open it", self.fails(TICKWELL, "relay", "--keys", "."))
        self.assertTrue((self.folder / "keys.pem").is_symlink())

    def test_ones_that_others_could_read_are_closed_with_a_warning(self):
        self.relay().stop()
        (self.folder / "keys/keys.pem").chmod(0o644)
        self.assertIn("other users could read keys/keys.pem", self.relay().stop())
        self.assertEqual(mode_of(self.folder / "keys/keys.pem"), 0o600)


class Flags(RelayTest):
    def test_by_default_the_keys_are_the_users_and_there_are_no_metrics(self):
        relay = Relay(self.start(TICKWELL, "relay", "--listen=[::1]:0"))
        self.assertEqual(relay.address[0], "::1")
        descriptors = Path(f"/proc/{relay.process.pid}/fd").iterdir()
        self.assertEqual(sum(str(each.readlink()).startswith("socket:") for each in descriptors), 1)
        self.assertTrue((self.folder / ".local/share/tickwell-relay/keys.pem").exists())
        relay.stop()

    def test_it_prints_the_address_to_advertise(self):
        self.assertEqual(self.relay("--advertise", "192.0.2.1:9").address, ("192.0.2.1", 9))

    def test_a_wrong_call_is_explained(self):
        for call, words in {
            "--port 1": '"--port" is not an option',
            "--listen": "--listen needs a value",
            "--keys --drain 1": "--keys needs a value",
            "--listen localhost:1": '--listen: "localhost:1" is not an address and a port in numbers',
            "--metrics 127.0.0.1:65536": '--metrics: "127.0.0.1:65536" is not an address',
            "--advertise 0.0.0.0:1": "no player can reach 0.0.0.0:1",
            "--drain -1": '--drain: "-1" is not a whole number of seconds',
            "--drain 1 --drain 2": "--drain is given twice",
        }.items():
            with self.subTest(call):
                self.assertRegex(self.fails(TICKWELL, "relay", *call.split(), status=2),
                                 re.escape(words) + ".*\nUsage: tickwell relay")

    def test_what_it_can_not_use_is_named(self):
        relay = self.relay()
        udp, tcp = (f"127.0.0.1:{port}" for _, port in (relay.address, relay.metrics_address))
        start = (TICKWELL, "relay", "--keys", "keys", "--listen")
        self.assertIn(f"--listen: can't use {udp}: Address already in use", self.fails(*start, udp))
        self.assertIn(f"--metrics: can't use {tcp}: Address already in use",
                      self.fails(*start, "127.0.0.1:0", "--metrics", tcp))
        self.assertIn("nowhere: can't make a temporary file",
                      self.fails(*start, "127.0.0.1:0", TMPDIR="nowhere"))
        self.assertIn("a file has that name", self.fails(TICKWELL, "relay", "--keys", "keys/keys.pem"))

    def test_without_the_server_the_command_says_what_to_install(self):
        alone = shutil.copy(TICKWELL, self.folder)
        self.assertIn("libssl-dev and libusrsctp-dev", self.fails(alone, "relay"))
        needed = subprocess.check_output(["readelf", "--dynamic", TICKWELL], text=True)
        self.assertIn("libc.so", needed)
        self.assertNotRegex(needed, "libssl|libcrypto|libusrsctp")

    def test_ship_refuses_a_bad_relay_before_it_builds(self):
        for relays, words in (
            (["192.0.2.1:7777"], "has no key"),
            ([f"example.org:7777/{KEY}"], "is not an address and a port in numbers"),
            ([f"192.0.2.1:7777/{KEY[1:]}"], "is cut short or mistyped"),
            ([f"0.0.0.0:7777/{KEY}"], "no player can reach 0.0.0.0:7777"),
            ([f"192.0.2.1:7777/{KEY}"] * 2, "192.0.2.1:7777 is given twice"),
            ([f"192.0.2.1:{port}/{KEY}" for port in range(1, 18)], "at most 16 relays"),
        ):
            with self.subTest(words):
                flags = [f"--relay={relay}" for relay in relays]
                self.assertRegex(self.fails(TICKWELL, "ship", *flags, status=2), f"--relay: .*{words}")


if shutil.which("systemd-analyze"):
    class Unit(RelayTest):
        def test_systemd_finds_no_fault(self):
            unit = (Path(__file__).parents[2] / "tools/relay/tickwell-relay.service").read_text()
            path = self.folder / "tickwell-relay.service"
            path.write_text(unit.replace("ExecStart=", f"ExecStart={Path(TICKWELL).parent}/"))
            check = self.start("systemd-analyze", "verify", path)
            self.assertNotIn("tickwell-relay", "".join(check.communicate()))
            self.assertEqual(check.returncode, 0)


if __name__ == "__main__":
    unittest.main()
