"""A class's keys and codes. The cryptography is libsodium's, through PyNaCl: signatures, sealed and secret boxes.

Each PC has one secret seed, in a file beside its log. It is in no backup; the supervisor's log holds a copy of its
own in a box that only the recovery code opens.
"""

from hashlib import blake2b
from pathlib import Path

from nacl.public import PrivateKey, PublicKey, SealedBox
from nacl.secret import SecretBox
from nacl.signing import SigningKey
from nacl.utils import random

from casino_trainer.core.files import replacing
from casino_trainer.log.codes import code_of, grouped, read_code
from casino_trainer.log.file import LogFile

SECRET_LETTERS = PRINT_LETTERS = 16  # 80 bits each: a join code is a secret, then the print of the supervisor's key


class PcKeys:
    def __init__(self, seed: bytes | None = None) -> None:
        self.seed = seed or random(32)
        self.signing = SigningKey(derived(self.seed, "signing"))
        self._private = PrivateKey(derived(self.seed, "box"))
        self.signer: str = bytes(self.signing.verify_key).hex()
        self.box: str = bytes(self._private.public_key).hex()
        self.id = print_of(self.signer)

    def unseal(self, sealed: bytes) -> bytes:
        return SealedBox(self._private).decrypt(sealed)

    def class_key(self, secret: str) -> bytes:
        """The supervisor's: it changes with the join code."""
        return derived(self.seed, f"class {secret}")

    def keep(self, log: LogFile) -> None:
        with replacing(key_file(log, self.id)) as scratch:
            scratch.write_bytes(self.seed)


def key_file(log: LogFile, pc_id: str) -> Path:
    path = log.path.resolve()
    return path.with_name(f"{path.name}.{pc_id[:8].lower()}.key")


def kept_keys(log: LogFile, pc_id: str) -> PcKeys | None:
    """None on a PC that has the log but not its key, as after restoring a backup there."""
    try:
        keys = PcKeys(key_file(log, pc_id).read_bytes()[:32])
    except FileNotFoundError:
        return None
    return keys if keys.id == pc_id else None


def derived(key: bytes | str, purpose: str) -> bytes:
    return blake2b(purpose.encode(), key=key.encode() if isinstance(key, str) else key, digest_size=32).digest()


def print_of(signer: str) -> str:
    """A PC's ID. The supervisor's is also the class's."""
    return code_of(blake2b(bytes.fromhex(signer), digest_size=10).digest())


def key_name(key: bytes) -> str:
    return derived(key, "name").hex()[:16]


def ticket(secret: str, signer: str) -> str:
    """Shows that the PC with this key was given the join code."""
    return derived(secret, f"ticket {signer}").hex()


def join_code(secret: str, class_id: str) -> str:
    return grouped(secret + class_id)


def read_join_code(typed: str) -> tuple[str, str]:
    """Its secret, and the class's ID."""
    code = read_code(typed, SECRET_LETTERS + PRINT_LETTERS, "join code")
    return code[:SECRET_LETTERS], code[SECRET_LETTERS:]


def seal_for(box: str, plain: bytes) -> bytes:
    return SealedBox(PublicKey(bytes.fromhex(box))).encrypt(plain)


def lock(key: bytes, plain: bytes) -> bytes:
    return bytes(SecretBox(key).encrypt(plain))


def unlock(key: bytes, locked: bytes) -> bytes:
    return SecretBox(key).decrypt(locked)
