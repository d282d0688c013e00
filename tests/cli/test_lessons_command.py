import json

import pytest
from pypdf import PdfReader

from casino_trainer.games import all_games


def words_in(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_lessons_are_listed_in_teaching_order(cli):
    listed = json.loads(cli("lessons", "double-draw", "--json").stdout)
    assert (listed[0]["id"], listed[0]["title"]) == ("foundations/cards", "The cards")
    assert listed[6]["title"] in cli("lessons", "double-draw").stdout


@pytest.mark.parametrize("game", [game.id for game in all_games() if game.pay_form or game.id == "archie"])
def test_a_handout_has_every_lesson_and_ends_in_the_pocket_card(cli, game, tmp_path):
    listed = json.loads(cli("lessons", game, "--json", "--out", tmp_path / "out.pdf").stdout)
    pages = words_in(tmp_path / "out.pdf")
    assert [each["title"] for each in listed if each["title"] not in " ".join(pages)] == []
    assert "Pocket card" in pages[-1]


def test_a_handout_follows_the_pay_table(cli, tmp_path):
    cli("lessons", "double-draw", "--paytable", "uk", "--out", tmp_path / "uk.pdf")
    *lessons, card = words_in(tmp_path / "uk.pdf")
    assert "Five aces pays the Bonus 200 to 1" in " ".join(lessons)
    assert "Five aces 200 to 1" in card


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("double-draw", "--out", "notes.txt"), "must end in .pdf"),
        (("double-drawn",), "double-draw"),
        (("archie", "--paytable", "uk"), "no pay table"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, arguments, cause):
    result = cli("lessons", *arguments)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_handout_gives_the_rules_of_a_side_bet_that_its_pay_table_adds(cli, tmp_path):
    cli("lessons", "let-it-ride", "--paytable", "progressive", "--out", tmp_path / "out.pdf")
    _, heading, rules = " ".join(words_in(tmp_path / "out.pdf")).rpartition("The rules")
    assert heading and "The Progressive is paid on the final hand" in rules
