import json
import os
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, rules_for
from casino_trainer.training import exams
from casino_trainer.training.exams import Exam, set_exam
from casino_trainer.training.exams.exam_terms import checksum_of

MIX = {"table": 2, "name_hand": 1, "check_table": 1}


def at(game_id, table=None):
    game = find_game(game_id)
    return game, rules_for(game, table).paytable


def make(games=("double-draw",), house=None, name="Finals", **choices):
    return set_exam(name, [at(game) for game in games], house or House(), Chance(1), Players(), **choices)


def sit(exam, seed):
    course, questions = exam.course(Chance(seed), Players()), []
    while exercise := course([]):
        questions += exercise
    return questions


def cards(questions):
    return [question.deal.transcript.cards for question in questions]


@pytest.mark.parametrize("same_deals", [True, False])
@pytest.mark.parametrize("length", [1, 2, 7, 40])
def test_a_sitting_is_exactly_its_length_and_unguided(length, same_deals):
    questions = sit(make(length=length, same_deals=same_deals), 2)
    assert len(questions) == length
    assert not any(question.guided for question in questions)


@pytest.mark.parametrize("house", [House(), House(collect_at_fold=False)])
def test_folds_never_pad_an_exam_and_no_seat_is_left_standing(house):
    questions = sit(make(["mississippi-stud"], house, length=60), 2)
    assert {question.skill for question in questions} == {"settle_seat"}
    assert not any(question.seat in question.deal.round.folds for question in questions)
    for deal, asked in Counter(question.deal for question in questions).items():
        assert asked == len(deal.round.seats) - len(deal.round.folds)


def test_same_deals_are_the_same_cards_under_fresh_ids():
    exam = Exam.from_data(json.loads(json.dumps(make(mix=MIX, same_deals=True).to_data())))
    first, second = sit(exam, 1), sit(exam, 2)
    assert cards(first) == cards(second)
    assert not {question.deal.id for question in first} & {question.deal.id for question in second}


def test_fresh_deals_differ_but_keep_the_mix_and_the_traps():
    exam = make(["double-draw", "let-it-ride"], mix=MIX, length=48, traps=100, same_deals=False)
    first, second = sit(exam, 1), sit(exam, 2)
    assert not set(cards(first)) & set(cards(second))
    for questions in (first, second):
        assert Counter(question.skill for question in questions) == {
            "settle_seat": 24,
            "name_hand": 12,
            "check_table": 12,
        }
        assert Counter(question.deal.game.id for question in questions) == {"double-draw": 24, "let-it-ride": 24}
    named = [Counter(q.topic for q in questions if q.skill == "name_hand") for questions in (first, second)]
    assert named[0] == named[1]


@pytest.mark.parametrize(
    ("answers", "complete", "passed"),
    [
        ([(True, 10_000)] * 19 + [(False, 60_000)], True, True),
        ([(True, 1000)] * 18 + [(False, 1000)] * 2, True, False),
        ([(True, 10_001)] * 20, True, False),
        ([(True, 1000)] * 19, False, False),
        ([], False, False),
    ],
)
def test_a_pass_needs_every_answer_the_mark_and_the_pace(answers, complete, passed):
    assert make(length=20).result(answers)[:2] == (complete, passed)


def test_a_result_gives_accuracy_and_the_median():
    result = make().result([(True, 1000), (False, 9000), (True, 2000), (True, 3000)])
    assert (result.accuracy, result.median_ms) == (0.75, 2500)


def test_the_digest_is_of_the_contents():
    assert make().id != make().id
    assert make().digest == make().digest != make(pass_mark=90).digest


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"length": 0}, "length must be"),
        ({"length": 10**9}, "length must be"),
        ({"pass_mark": 101}, "pass mark"),
        ({"pace_ms": 0}, "pace"),
        ({"name": " "}, "needs a name"),
        ({"games": ()}, "at least one game"),
        ({"mix": {"name_hands": 1}}, "Did you mean 'name_hand'"),
        ({"mix": {"collect_fold": 1}}, "Unknown drill"),
        ({"mix": {"table": 0}}, "Nothing in the mix"),
        ({"mix": MIX, "length": 2}, "at least 3 answers"),
    ],
)
def test_bad_choices_are_refused(choices, message):
    with pytest.raises(InputError, match=message):
        make(**choices)


def test_a_file_carries_a_table_that_the_other_pc_lacks_and_no_answers(tmp_path):
    game, table = at("double-draw")
    data = table.to_data()
    own = paytable.from_data({**data, "name": "Ours", "bonus": {**data["bonus"], "flush": 4}}, game.pay_form)
    exam = set_exam(
        "Ours",
        [(game, own)],
        House(),
        Chance(1),
        Players(),
        mix={"name_hand": 1, "bonus_amount": 1},
        same_deals=True,
    )
    exams.save(exam, path := tmp_path / "ours.exam")
    loaded = exams.load(path)
    assert (loaded.id, loaded.digest, loaded.tables[0].rules.pays) == (exam.id, exam.digest, own)
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    deals = json.dumps(json.loads(path.read_text())["exam"]["deals"])
    assert not any(line in deals for line in game.calls[0].options)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text.replace('"pass_mark": 95', '"pass_mark": 5'), "changed after it was saved"),
        (lambda text: text[:-20], "damaged"),
        (lambda text: "", "not an exam file"),
        (lambda text: "[]", "not an exam file"),
        (lambda text: "[" * 100_000, "not an exam file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "another version"),
        (lambda text: text + " " * exams.MAX_FILE_BYTES, "larger than the limit"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, spoil, message):
    exams.save(make(length=3, same_deals=True), path := tmp_path / "a.exam")
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InputError, match=f"a.exam: .*{message}"):
        exams.load(path)


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


SAVED = json.dumps(
    make(mix={**MIX, "procedure_call": 1, "read_stack": 1, "build_payout": 1}, length=6, same_deals=True).to_data()
)


@given(st.integers(0, 10_000), st.sampled_from([None, -1, 7, 10**12, 1.5, True, "", "x", [], [[]], {}, {"a": 1}]))
def test_a_file_with_a_true_checksum_is_refused_or_can_be_sat(tmp_path_factory, place, value):
    data = json.loads(SAVED)
    holder, key = (found := list(slots(data)))[place * 7919 % len(found)]
    holder[key] = value
    file = {"format": "casino-trainer exam", "version": 1, "checksum": checksum_of(data), "exam": data}
    (path := tmp_path_factory.getbasetemp() / "edited.exam").write_text(json.dumps(file))
    exam = None
    with suppress(InputError):
        exam = exams.load(path)
    assert exam is None or [q.grade(q.key()).right for q in sit(exam, 1)] == [True] * exam.length


def test_the_command_sets_an_exam_and_carries_it_to_another_log(cli, tmp_path):
    options = ("--game", "double-draw:uk", "--game", "Let It Ride", "--mix", "table=3", "--mix", "Name hand")
    made = json.loads(cli("exam", "create", "Week 2", *options, "--length", 8, "--pace", 7.5, "--json").stdout)
    assert (made["length"], made["pace_ms"], [part["answers"] for part in made["mix"]]) == (8, 7500, [3, 3, 1, 1])
    file = tmp_path / "week.exam"
    assert cli("exam", "export", "week 2", file).exit_code == 0
    assert "exists already" in cli("exam", "export", "week 2", file).stderr
    other = ("--log", tmp_path / "other.db", "exam")
    cli(*other, "import", file)
    cli(*other, "import", file)
    assert json.loads(cli(*other, "list", "--json").stdout) == [made]
    assert "Let It Ride" in cli(*other, "list").stdout
    cli(*other, "retire", made["id"][:8])
    assert "No exam is set" in cli(*other, "list").stdout


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("create", "A", "--game", "double-drew"), "Did you mean"),
        (("create", "A", "--pace", "nan"), "The pace must be"),
        (("create", "A", "--mix", "table=lots"), "whole number"),
        (("import", "nowhere.exam"), "cannot be read"),
    ],
)
def test_the_command_refuses_bad_input_and_sets_nothing(cli, args, message):
    result = cli("exam", *args)
    assert result.exit_code == 1
    assert message in result.stderr
    assert cli("exam", "list", "--json").stdout.strip() == "[]"


def test_two_exams_of_one_name_are_told_apart_by_id(cli, tmp_path):
    for _ in range(2):
        cli("exam", "create", "Twin", "--length", 2)
    assert "Give one's ID" in cli("exam", "export", "Twin", tmp_path / "twin.exam").stderr


def test_the_command_is_behind_the_pin(cli, monkeypatch):
    monkeypatch.setenv("CASINO_TRAINER_NEW_PIN", "482913")
    assert cli("pin", "set").exit_code == 0
    assert cli("exam", "list", input="000000\n").exit_code == 1


def test_by_default_a_retake_has_fresh_cards(cli):
    exam = make(length=12)
    assert not set(cards(sit(exam, 1))) & set(cards(sit(exam, 2)))
    for options in (["Default"], ["Fresh", "--fresh"], ["Same", "--same-deals"]):
        cli("exam", "create", *options, "--length", 2)
    listed = json.loads(cli("exam", "list", "--json").stdout)
    assert {exam["name"]: exam["same_deals"] for exam in listed} == {"Default": False, "Fresh": False, "Same": True}


@pytest.mark.parametrize("same_deals", [True, False])
def test_an_exam_file_that_powershell_copied_is_the_same_exam(tmp_path, same_deals):
    exams.save(exam := make(length=2, same_deals=same_deals), path := tmp_path / "finals.exam")
    path.write_text(path.read_text() + "\r\n", encoding="utf-16")
    assert (exams.load(path).digest, exams.load(path).same_deals) == (exam.digest, same_deals)
