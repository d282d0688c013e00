"""Checksums that show an edit made outside the product. They have no secret key, so they are not signatures."""

import json
from hashlib import blake2b

_encode = json.JSONEncoder(separators=(",", ":"), default=repr).encode


def seal(*values: object) -> str:
    return blake2b(_encode(values).encode(), digest_size=8).hexdigest()


def digest(*values: object) -> str:
    """A name for these contents, long enough to be unique among all logs."""
    return blake2b(_encode(values).encode(), digest_size=16).hexdigest()
