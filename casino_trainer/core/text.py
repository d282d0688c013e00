"""Bytes to text, for every kind of file that a user brings."""

import codecs
import io
import locale
import re
import sys
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain
from math import inf
from pathlib import Path

from casino_trainer.core.errors import InputError
from casino_trainer.core.files import read_bytes

_CHUNK_BYTES = 64 * 1024
_MOST_CHAOS = 0.2  # charset_normalizer's own limit for what reads as text


def read_text(path: Path, limit: int) -> str:
    """A user's file of at most `limit` bytes."""
    return decode(read_bytes(path, limit), path)


def decode(content: bytes, source: object) -> str:
    """Text as Notepad, Excel or PowerShell saves it, with every line ending in a line feed."""
    return _decoder(content, source).decode(content, final=True).removeprefix("\ufeff")


def read_lines(stream: io.BufferedIOBase, source: object, longest: int) -> Iterator[str]:
    """Each line as soon as it arrives. One that runs past `longest` characters is cut short, and is the last.

    The start of the stream decides its encoding, and a later byte that does not fit becomes U+FFFD.
    """
    chunks = iter(partial(stream.read1, _CHUNK_BYTES), b"")
    first = next(chunks, b"")
    end = len(first) // 2 * 2
    while end > 2 and first[end - 1] > 127:  # so that no character is cut in two
        end -= 2
    decoder, rest = _decoder(first[:end], source), ""
    for chunk in chain([first], chunks, [b""]):
        *lines, rest = (rest + decoder.decode(chunk, final=not chunk)).split("\n")
        yield from (line.removeprefix("\ufeff") for line in lines)
        if len(rest) > longest:
            break
    yield rest.removeprefix("\ufeff")


def curly_quote_hint(line: str) -> str:
    """A sentence to add to a parser's message, if a word processor has been at this line."""
    return ' Type straight quotes (") in place of the curly ones.' if re.search("[“”„‘]", line) else ""


def code_page() -> str:
    """What a file that is not Unicode is taken to be in. Names are too short to tell one code page from another."""
    return locale.getencoding() if sys.platform == "win32" else "cp1252"


def _decoder(content: bytes, source: object) -> io.IncrementalNewlineDecoder:
    if not (encoding := _encoding(content, code_page())):
        raise InputError(
            f"{source}: not text, or its letters are in doubt. Save it as UTF-8 (in Excel, as “CSV UTF-8”)."
        )
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), translate=True)


@lru_cache(maxsize=8)  # a batch may name one pay table on every line
def _encoding(content: bytes, page: str) -> str | None:
    from charset_normalizer import from_bytes  # launch time counts

    encodings = ["utf_8", "utf_16", page]
    readings = from_bytes(content, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    # Valid Unicode is always right, however odd its letters look. Only the code page must look like words.
    likely = (each.encoding for each in readings if each.encoding.startswith("utf") or each.chaos < _MOST_CHAOS)
    return min(likely, key=lambda encoding: not encoding.startswith("utf"), default=None)
