import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.core.cards import DECK, JOKER, check_one_deck, deck, parse_cards, show, spell, without
from casino_trainer.core.errors import InputError


@pytest.mark.parametrize(
    "text", ["As Td Jo", "as td jo", "AS,TD,JO", "AsTdJo", "A♠ 10♦ joker", " A♤\t10d ,JOKER ", "a♠\ufe0f10♢Joker"]
)
def test_every_spelling_reads_the_same(text):
    assert spell(parse_cards(text)) == "As Td Jo"


@pytest.mark.parametrize(
    ("text", "named"), [("As Xx", "xx"), ("1s", "1s"), ("A", "a"), ("As K", "k"), ("11h", "11h")]
)
def test_a_bad_card_is_named(text, named):
    with pytest.raises(InputError, match=f"'{named}' is not a card"):
        parse_cards(text)


@given(st.lists(st.sampled_from(deck(1)), max_size=9))
def test_both_ways_of_writing_read_back(cards):
    assert parse_cards(spell(cards)) == parse_cards(show(cards)) == parse_cards(spell(cards).replace(" ", ""))
    assert parse_cards(spell(cards)) == tuple(cards)


@given(st.text(alphabet="AKJTjo10ker29shdc♠ ,İß") | st.text())
def test_any_text_is_cards_or_a_clear_error(text):
    try:
        assert set(parse_cards(text)) <= {*DECK, JOKER}
    except InputError as error:
        assert "is not a card" in str(error)


def test_one_deck():
    check_one_deck(parse_cards("Jo Jo As"), jokers=2)
    for text, jokers, cause in (
        ("As as", 2, "As appears twice"),
        ("Jo", 0, "no joker"),
        ("Jo Jo Jo", 2, "only two"),
    ):
        with pytest.raises(InputError, match=cause):
            check_one_deck(parse_cards(text), jokers)


def test_throwing_one_joker_keeps_the_other():
    assert spell(without(parse_cards("Jo As Jo"), [JOKER])) == "As Jo"
