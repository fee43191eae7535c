"""What a desktop and a browser first send, made with none of the relay's code."""

import hmac
import os
import struct
import zlib

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.NK import NKHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

HELLO, RETRY, REFUSAL, ACCEPT, DATA = range(0xE0, 0xE5)
MAGIC = bytes.fromhex("2112a442")
PASSWORD = b"tickwell+relay+version+1"


class Noise:
    def __init__(self, key):
        self.state = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), X25519DH())
        self.state.initialize(NKHandshakePattern(), True, b"tickwell 1", rs=X25519DH().create_public(key))
        self.greeting = bytearray()
        self.state.write_message(b"", self.greeting)

    def hello(self, cookie=bytes(16), version=1):
        return bytes([HELLO, version]) + cookie + self.greeting

    def knock(self, udp):
        """Returns the answer to a hello that has its cookie."""
        udp.send(self.hello())
        retry = udp.recv(2048)
        assert retry[:9] == bytes([RETRY]) + self.greeting[:8]
        udp.send(self.hello(retry[9:]))
        return udp.recv(2048)

    def take_accept(self, packet):
        assert packet[0] == ACCEPT
        self.id = bytearray()
        self.sending, self.receiving = self.state.read_message(packet[1:], self.id)

    def seal(self, number, plain):
        head = bytes([DATA]) + self.id + struct.pack("<I", number)
        self.sending.set_nonce(number)
        return head + self.sending.encrypt_with_ad(head, plain)

    def unseal(self, packet):
        self.receiving.set_nonce(struct.unpack_from("<I", packet, 1)[0])
        return self.receiving.decrypt_with_ad(packet[:5], packet[5:])


def attribute(kind, value):
    return struct.pack(">HH", kind, len(value)) + value + bytes(-len(value) % 4)


def stun(kind, transaction, attributes, password=PASSWORD):
    def message(body, more):
        return struct.pack(">HH", kind, len(body) + more) + MAGIC + transaction + body

    signed = attributes + attribute(0x0008, hmac.digest(password, message(attributes, 24), "sha1"))
    checksum = zlib.crc32(message(signed, 8)) ^ 0x5354554E
    return message(signed + attribute(0x8028, struct.pack(">I", checksum)), 0)


def stun_check(user=b"tickwell:Ab12", password=PASSWORD, more=attribute(0x0024, b"rank")):
    return stun(0x0001, os.urandom(12), attribute(0x0006, user) + more, password)


def client_hello(cookie=b"", cut=None):
    """Of DTLS 1.2, with one cipher. `cut` leaves only a first piece of so many bytes."""
    extensions = bytes.fromhex("000a00040002 0017 000d00040002 0403 ff010001 00")
    body = b"\xfe\xfd" + bytes(range(32)) + bytes([0, len(cookie)]) + cookie + bytes.fromhex("0002 c02b 0100")
    body += struct.pack(">H", len(extensions)) + extensions
    number = 1 if cookie else 0
    piece = body[:cut]
    message = struct.pack(">IHHI", 1 << 24 | len(body), number, 0, len(piece)) + piece
    return b"\x16\xfe\xfd" + struct.pack(">QH", number, len(message)) + message


def dtls_cookie(udp):
    udp.send(client_hello())
    request = udp.recv(2048)
    assert (request[0], request[13], request[27], len(request)) == (22, 3, 16, 44)
    return request[28:]
