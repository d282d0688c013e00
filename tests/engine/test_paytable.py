import os
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from casino_trainer.core.errors import InputError
from casino_trainer.core.money import LOSE, PUSH
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game, house_games

FORM = find_house_game("let-it-ride").pay_form
TEXT = """game = "let-it-ride"
name = "Ours"

[main]
royal_flush = 500
straight_flush = "100 to 1"
four_of_a_kind = "26 for 1"
full_house = 1.1
flush = "3:2"
straight = "push"

[three_card_bonus]
straight_flush = 40
three_of_a_kind = 30
straight = 6
"""
same_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)


@pytest.fixture
def load(tmp_path):
    def load(text=TEXT):
        path = tmp_path / "file.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return paytable.load(path, FORM)

    return load


def own_files():
    return sorted(path.name for path in paytable.user_folder(FORM).glob("*"))


def put(name, text=TEXT):
    paytable.user_folder(FORM).mkdir(parents=True, exist_ok=True)
    (paytable.user_folder(FORM) / name).write_text(text)


def test_every_spelling_of_odds_is_exact(load):
    assert list(load().sections["main"].values()) == [500, 100, 25, Fraction(11, 10), Fraction(3, 2), PUSH]


def test_hands_below_the_lowest_line_lose_and_a_mini_royal_is_a_straight_flush(load):
    assert load().odds("main", "two_pair") == LOSE
    assert load().odds("three_card_bonus", "mini_royal") == 40


@pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)
def test_built_in_tables_load_with_the_default_first_and_survive_as_data(game):
    tables = paytable.built_in(game.pay_form)
    assert tables[0].key == game.pay_form.default
    assert [paytable.from_data(table.to_data(), game.pay_form) for table in tables] == tables


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.upper(),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace("royal_flush", '"Royal Flush"').replace("full_house", "full-house"),
        "# Our pit\n\n" + TEXT.replace("= 500", "=500  # the top"),
        TEXT.replace("royal_flush = 500\n", "").replace('flush = "3:2"', "flush = 1.5\nroyal_flush = 500"),
    ],
)
def test_a_file_as_people_type_it_is_the_same_table(load, text):
    assert load(text) == load()


@pytest.mark.parametrize(
    ("old", "new", "where", "cause"),
    [
        ("full_house", "ful_house", ", line 8", "Did you mean 'full_house'"),
        ('"3:2"', '"lots"', ", line 9", "'lots' is not odds"),
        ('"3:2"', "3:2", ", line 9", "goes in quotes"),
        ('"3:2"', "-2", ", line 9", "is not odds"),
        ('"3:2"', "true", ", line 9", "is not odds"),
        ('"3:2"', '"3:0"', ", line 9", "is not odds"),
        ('"3:2"', '"1 for 2"', ", line 9", "less than the stake"),
        ('"3:2"', "1000000001", ", line 9", "past the limit"),
        ('"3:2"', '"1:1001"', ", line 9", "past the limit"),
        ('flush = "3:2"', 'flush =\u200b"3:2"', ", line 9", r"\u200b"),
        ('straight = "push"', "flush = 2", ", line 10", "overwrite"),
        ('straight = "push"', "FLUSH = 2", ", line 9", "given twice"),
        ("straight = 6", 'straight = "x"', ", line 15", "straight: 'x' is not odds"),
        ("full_house = 1.1\n", "", ", line 4", "no full_house line. This hand would lose while straight does not"),
        ("[main]", "[mian]", ", line 4", "Did you mean 'main'"),
        ("let-it-ride", "double-draw", ", line 1", "is for 'double-draw'"),
        ('"Ours"', "7", ", line 2", "text in quotes"),
        ("Ours", " ", ", line 2", "1 to 60 characters"),
        ("Ours", "x" * 61, ", line 2", "1 to 60 characters"),
        ('"Ours"', f'"Ours"\nsource = "{"x" * 1001}"', ", line 3", "longer than 1,000"),
        ('game = "let-it-ride"', "", "", "should name the game"),
        (TEXT[TEXT.index("[main") : TEXT.index("[three")], "", "", "needs a [main] section"),
        ("500", '"1.000 to 1"', ", line 5", "ambiguous. Write 1000 if the dot marks thousands, or 1 if"),
        ("500", "2.500", ", line 5", "ambiguous"),
        ("royal_flush = 500", '"Royal Straight Flush" = "x"', ", line 5", "is not odds"),
        ("royal_flush", "Royal Flush", ", line 5", "with spaces goes in quotes"),
        ("1.1", '"N/A"', ", line 4", "no full_house line"),
        ("1.1", '"Lose"', ", line 4", "no full_house line"),
        ("straight = 6", 'straight = 6\n"All Others" = 1', ", line 16", "all other hands lose"),
        ("straight = 6", 'straight = 6\nmini_royal = "lose"', ", line 16", "is not odds"),
        ("[main]", "[rules]\ndecks = 6\n[main]", ", line 5", "Unknown setting in [rules] 'decks'"),
        ("Ours", "x" * 70_000, "", "limit of 64 KB"),
        ("500", "[" * 5000, "", "not valid TOML"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_names_the_file_the_line_and_the_cause(load, tmp_path, old, new, where, cause):
    with pytest.raises(InputError) as raised:
        load(TEXT.replace(old, new))
    assert str(raised.value).startswith(f"{tmp_path / 'file.toml'}{where}: ")
    assert cause in str(raised.value)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_table_from_notepad_or_powershell_is_read(load, encoding):
    table = load(TEXT.replace("Ours", "Café").encode(encoding))
    assert (table.name, table) == ("Café", load())


@pytest.mark.parametrize("name", ["aux", "CON", "Nul", "com1", "LPT9"])
def test_a_name_that_windows_reserves_is_saved_under_another_file_name(load, name):
    saved = paytable.save(replace(load(), name=name), FORM)
    assert own_files() == [f"{name.lower()}_.toml"]
    assert paytable.find(FORM, name).name == name
    paytable.save(saved, FORM, instead_of=saved)
    assert own_files() == [f"{name.lower()}_.toml"]


def test_a_table_is_known_by_its_contents(load):
    assert load(TEXT.replace("Ours", "Theirs")).digest == load().digest != load(TEXT.replace("500", "501")).digest


def test_a_saved_table_is_listed_and_found_by_name_key_and_path(load):
    saved = paytable.save(replace(load(), name="Pit 3 / Night"), FORM)
    assert own_files() == ["pit-3-night.toml"]
    assert paytable.available(FORM) == ([*paytable.built_in(FORM), saved], [])
    path = paytable.user_folder(FORM) / "pit-3-night.toml"
    assert [paytable.find(FORM, name) for name in ("PIT 3 night", "pit-3-night", str(path))] == [saved] * 3
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_an_unknown_table_offers_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'standard'"):
        paytable.find(FORM, "standrad")


@pytest.mark.parametrize("name", ["Standard", "STANDARD", " standard! "])
def test_built_in_names_are_reserved(load, name):
    with pytest.raises(InputError, match="built-in"):
        paytable.save(replace(load(), name=name), FORM, overwrite=True)
    assert own_files() == []


def test_files_that_are_broken_or_pose_as_built_in_are_reported_and_the_rest_listed():
    put("good.toml")
    put("broken.toml", "[")
    put("standard.toml")
    tables, problems = paytable.available(FORM)
    assert [table.key for table in tables] == [*(table.key for table in paytable.built_in(FORM)), "good"]
    assert ["broken.toml" in str(problems[0]), "built-in" in str(problems[1])] == [True, True]
    assert paytable.find(FORM, "standard") == paytable.built_in(FORM)[0]


def test_a_users_table_stands_when_one_of_the_same_name_is_later_built_in():
    put("progressive.toml", TEXT.replace("Ours", "Progressive"))
    tables, problems = paytable.available(FORM)
    (own,) = (table for table in tables if table.name == "Progressive")
    assert (own, problems, paytable.is_own(own, FORM)) == (paytable.find(FORM, "Progressive"), [], True)
    assert "progressive" not in own.sections
    paytable.delete(paytable.save(own, FORM, instead_of=own), FORM)
    assert "progressive" in paytable.find(FORM, "Progressive").sections
    with pytest.raises(InputError, match="built-in"):
        paytable.save(own, FORM)


@pytest.mark.parametrize(("file", "text"), [("ours.toml", TEXT), ("other.toml", TEXT), ("Ours.TOML", "[")])
def test_saving_never_takes_another_files_name(load, file, text):
    put(file, text)
    with pytest.raises(InputError, match="already have"):
        paytable.save(load(TEXT.replace("500", "9")), FORM)
    assert own_files() == [file]
    assert (paytable.user_folder(FORM) / file).read_text() == text


def test_an_edit_keeps_its_file_and_a_new_name_moves_it(load):
    put("By Hand.toml")
    edited = paytable.save(load(TEXT.replace("500", "9")), FORM, instead_of=paytable.find(FORM, "Ours"))
    assert own_files() == ["By Hand.toml"]
    assert paytable.find(FORM, edited.key).odds("main", "royal_flush") == 9
    paytable.save(replace(edited, name="New"), FORM, instead_of=edited)
    assert own_files() == ["new.toml"]


def test_only_ones_own_tables_are_deleted(load):
    paytable.delete(paytable.save(load(), FORM), FORM)
    assert own_files() == []
    with pytest.raises(InputError, match="cannot be deleted"):
        paytable.delete(paytable.find(FORM), FORM)


@same_folder
@given(name=st.text(min_size=1, max_size=57), source=st.text())
def test_any_name_and_source_are_saved_in_the_folder_and_read_back(load, name, source):
    saved = paytable.save(replace(load(), name=f"{name}../", source=source), FORM)
    (listed,) = paytable.available(FORM)[0][len(paytable.built_in(FORM)) :]
    assert (listed.to_data(), listed.key) == (saved.to_data(), saved.key)
    paytable.delete(saved, FORM)


@same_folder
@given(
    start=st.integers(0, len(TEXT)),
    cut=st.integers(0, 12) | st.just(len(TEXT)),
    insert=st.text() | st.text("[]{}=.,\"'\\#\n\r 0123456789:e-_"),
)
def test_no_text_crashes_the_reader(load, start, cut, insert):
    try:
        table = load(TEXT[:start] + insert + TEXT[start + cut :])
    except InputError as error:
        assert "file.toml" in str(error)
    else:
        assert paytable.from_data(table.to_data(), FORM) == table
