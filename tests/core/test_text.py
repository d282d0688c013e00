import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.core import text
from casino_trainer.core.errors import InputError

NAMES = "José Núñez\r\nZoë O’Brien\rAnn Lee\n"
SAVED = [NAMES.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
SAVED.append(f"\ufeff{NAMES}".encode("utf-16-be"))


@pytest.fixture(autouse=True)
def western_pc(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")


@pytest.mark.parametrize("content", SAVED)
def test_a_file_and_a_stream_read_the_same_however_they_were_saved(content):
    assert text.decode(content, "list") == "José Núñez\nZoë O’Brien\nAnn Lee\n"
    assert list(text.read_lines(io.BytesIO(content), "list", 99)) == ["José Núñez", "Zoë O’Brien", "Ann Lee", ""]


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_utf_8_is_never_taken_for_anything_else(written):
    assert text.decode(written.encode(), "list") == written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_that_straddles_two_chunks_is_whole(encoding, shift):
    lines = ["x" * shift, *["A♠ K♥ 🂡 Q♦"] * 8000]
    assert list(text.read_lines(io.BytesIO("\n".join(lines).encode(encoding)), "list", 99)) == lines


def test_an_endless_line_is_not_read_whole():
    stream = io.BytesIO(b"x" * 1_000_000)
    assert len(list(text.read_lines(stream, "list", 99))) == 1
    assert stream.tell() < 100_000


def test_what_is_not_text_is_refused():
    with pytest.raises(InputError, match="photo: not text"):
        text.decode(bytes(range(256)), "photo")
