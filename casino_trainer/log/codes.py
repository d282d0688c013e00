"""Codes that people read from paper and type: Crockford's base 32, in which O is 0 and I and L are 1."""

import base64
import secrets
import unicodedata
from itertools import batched

from casino_trainer.core.errors import InputError

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_FROM_BASE_32 = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", _LETTERS)
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(length: int) -> str:
    """Each letter holds five random bits."""
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def code_of(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").translate(_FROM_BASE_32)


def grouped(code: str) -> str:
    return "-".join(map("".join, batched(code, 4, strict=False)))


def read_code(typed: str, length: int, what: str) -> str:
    """A code in any letter case, with or without its dashes and spaces."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:200]))).upper().translate(_LOOKALIKES)
    if len(code) != length or not set(code) <= set(_LETTERS):
        raise InputError(f"That is not a {what}, which has {length} letters and digits. Check it and try again.")
    return code
