import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import parse_dollars
from casino_trainer.games import find_game, rules_for
from casino_trainer.training.drills.check_fill import CheckFill
from casino_trainer.training.drills.exchanges import BuyIn, ColourUp
from casino_trainer.training.question import Deal, Request
from casino_trainer.training.skills import restore
from casino_trainer.training.versions import FIRST_VERSION, VERSION

GAME = find_game("double-draw")
DEAL = Deal(GAME, rules_for(GAME))
WHITE, RED, GREEN, BLACK = 1_00, 5_00, 25_00, 100_00


def marked(question, **answer):
    verdict = question.grade(answer)
    return [mistake.kind for mistake in verdict.mistakes], verdict.overpaid, verdict.underpaid


def stored(skill, detail, version):
    return restore(skill, Deal(GAME, rules_for(GAME), version=version), detail)


def posed(drill, times=60):
    request = Request(GAME, rules_for(GAME), Chance(drill.skill), Players())
    return [(t, drill.pose(request._replace(topic=t))[0]) for t in drill.topics(GAME) for _ in range(times)]


def test_a_clumsy_payout_is_right_with_advice_but_keeps_its_mark_from_the_first_version():
    today, first = (stored("build_payout", {"amount": 8_00}, version) for version in (VERSION, FIRST_VERSION))
    verdict = today.grade({"chips": [WHITE] * 8})
    assert verdict.right
    assert "4 chips make it and you used 8" in verdict.working[0]
    assert "you used" not in " ".join(today.grade(today.key()).working)
    assert marked(first, chips=[WHITE] * 8) == (["too_many_chips"], 0, 0)


@pytest.mark.parametrize(("version", "kind"), [(VERSION, "pile_miscounted"), (FIRST_VERSION, "arithmetic")])
def test_a_pile_too_many_is_named_from_the_second_version(version, kind):
    assert marked(stored("read_stack", {"chips": [RED] * 12}, version), total=85_00)[0] == [kind]


@pytest.mark.parametrize(
    ("total", "chips", "result"),
    [
        (160_00, [GREEN] * 5 + [RED] * 7, ([], 0, 0)),
        (160_00, [BLACK] + [RED] * 12, ([], 0, 0)),
        (160_00, [BLACK, GREEN, GREEN, RED, RED], (["change_not_given"], 0, 0)),
        (160_00, [GREEN] * 5 + [RED] * 6, (["chip_miscounted"], 0, 5_00)),
        (180_00, [GREEN] * 6 + [RED] * 6, (["note_miscounted"], 20_00, 0)),
        (100_00, [GREEN] * 5 + [RED] * 7, (["notes_missed"], 0, 0)),
        (130_00, [GREEN], (["note_misread", "arithmetic"], 0, 135_00)),
    ],
)
def test_a_buy_in_is_diagnosed(total, chips, result):
    question = BuyIn(DEAL, {"notes": [100_00] + [20_00] * 3, "wants": [RED] * 5})
    assert marked(question, total=total, chips=chips) == result


@pytest.mark.parametrize(
    ("total", "chips", "result"),
    [
        (135_00, [BLACK, GREEN, RED, RED], ([], 0, 0)),
        (135_00, [GREEN] * 5 + [RED] * 2, ([], 0, 0)),
        (135_00, [RED] * 27, (["not_coloured_up"], 0, 0)),
        (160_00, [BLACK, GREEN, GREEN, RED, RED], (["pile_miscounted"], 25_00, 0)),
        (135_00, [BLACK, RED, RED], (["chip_miscounted"], 0, 25_00)),
    ],
)
def test_a_colour_up_is_diagnosed(total, chips, result):
    assert marked(ColourUp(DEAL, {"chips": [RED] * 27}), total=total, chips=chips) == result


@pytest.mark.parametrize("drill", [BuyIn, ColourUp])
def test_what_goes_out_is_worth_what_the_felt_shows_and_no_figure_gives_it_away(drill):
    for topic, question in posed(drill):
        view, key = question.view(), question.key()
        assert question.topic == topic
        assert sum(view.cash) + sum(sum(pot.chips) for pot in view.pots) == key["total"] == sum(key["chips"])
        assert not any(pot.show_amount for pot in view.pots)
        assert key["chips"] != question.detail.get("chips")


def test_a_fill_has_just_the_fault_that_a_look_at_the_felt_finds():
    for topic, question in posed(CheckFill):
        view = question.view()
        (_, table), *lines, (_, total) = view.slip.rows
        listed = [parse_dollars(amount) for _, amount in lines]
        faults = {
            "wrong_table": view.notice.split()[-1] != table,
            "chips_differ": listed != [sum(pot.chips) for pot in view.pots],
            "wrong_total": sum(listed) != parse_dollars(total),
            "unsigned": not all(name for _, name in view.slip.signatures),
        }
        assert ([fault for fault, found in faults.items() if found] or ["fill_in_order"]) == [topic]
        assert question.key() == {"call": topic}


@pytest.mark.parametrize(
    ("came", "call", "kind", "words"),
    [
        (36, "fill_in_order", "bad_fill_signed", "lists $1,000 in green, but $900 came"),
        (36, "unsigned", "wrong_fault_named", "both signed. The slip lists $1,000"),
        (40, "wrong_total", "false_alarm", "add up to $1,000"),
    ],
)
def test_a_wrong_call_on_a_fill_is_told_what_was_there(came, call, kind, words):
    detail = {"table": 12, "for_table": 12, "lines": [[GREEN, 40, came]], "total": 1_000_00, "signed": ["A", "B"]}
    (mistake,) = CheckFill(DEAL, detail).grade({"call": call}).mistakes
    assert (mistake.kind, words in mistake.text) == (kind, True)
