import pytest

from casino_trainer.games import house_games
from casino_trainer.log.auditions import auditions, marked
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.audition.audition_flow import AuditionFlow
from casino_trainer.training.audition.programme import Programme
from casino_trainer.training.audition.scorecard import scorecard
from casino_trainer.training.prompts import TAKE
from casino_trainer.training.question import Attempt
from tests.flow_kit import Onlooker
from tests.practice_kit import GAME, Pupil, request


@pytest.fixture
def pupil(home):
    with Log.open(home / "log.db") as log:
        yield Pupil(log)


def auditioning(pupil):
    return Onlooker(AuditionFlow(pupil.sitting("table"), Programme(request())))


def card_of(pupil):
    return marked(pupil.log, auditions(pupil.log, pupil.id)[0])[0]


def by_area(card):
    return {mark.area: mark.met for mark in card.marks}


def answered(game=GAME, seconds=60, change=lambda question: question.key()):
    programme = Programme(request(game))
    while questions := programme(()):
        for question in questions:
            answer, ms = change(question), 1000 * (seconds if question.whole_round else 10)
            programme.attempts.append(Attempt(question, answer, question.grade(answer), ms, "typed", 0))
    return programme.attempts


@pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)
def test_a_faultless_dealer_passes_in_every_area(game):
    card = scorecard(answered(game))
    assert (card.outcome, card.rounds, card.to_work_on) == ("passed", 10, ())


def test_it_deals_unguided_rounds_with_rare_hands_awkward_bets_and_irregularities():
    rounds = [attempt.question for attempt in answered() if attempt.question.whole_round]
    assert all(not each.guided and each.amounts_hidden and not each.eased for each in rounds)
    assert sum("irregularity" in each.detail for each in rounds) == 3
    assert len({each.topic for each in rounds}) == 10
    antes = [bets["ante"] for each in rounds for bets in each.deal.played.stakes["bets"]]
    assert sum(ante % 5_00 > 0 for ante in antes) > len(antes) / 2


def test_a_slow_dealer_stops_at_fifteen_minutes_and_is_told_to_work_on_pace():
    card = scorecard(answered(seconds=240))
    assert (card.outcome, card.rounds, [thing.title for thing in card.to_work_on]) == ("not passed", 4, ["Pace"])
    assert [area for area, met in by_area(card).items() if not met] == ["Pace"]


def test_an_irregularity_that_goes_by_fails_procedure_and_leads_to_its_drill():
    def carries_on(question):
        if "irregularity" not in question.detail:
            return question.key()
        moves = question.key()["moves"]
        stop = next(place for place, move in enumerate(moves) if "floor" in move)
        return {"moves": [*moves[:stop], ["clear"], *moves[stop:]]}

    attempts = answered(change=carries_on)
    card, irregular = scorecard(attempts), {each.question.topic for each in attempts if not each.verdict.right}
    assert [area for area, met in by_area(card).items() if not met] == ["Procedure"]
    assert {(thing.skill, thing.topic) for thing in card.to_work_on} == {
        ("procedure_call", each) for each in irregular
    }


def test_a_mispay_is_not_corrected_until_the_scorecard_which_the_log_keeps(pupil):
    seen, paid = auditioning(pupil), []

    def overpay(move, keys):
        if keys.endswith("\n") and not paid:
            paid.append(move)
            return keys.replace("\n", "1\n")
        return keys

    while not seen.recap:
        pupil.answer(seen, overpay)
        assert not seen.shown.explanation and "✓" not in seen.shown.last.text
    card, wrong = marked(pupil.log, auditions(pupil.log, pupil.id)[0])
    assert card == scorecard(seen.flow.attempts)
    assert (card.outcome, [area for area, met in by_area(card).items() if not met]) == ("not passed", ["Money"])
    assert len(card.to_work_on) == len(wrong) == 1
    assert not verify(pupil.log).mismatches


def test_what_was_not_shown_gets_no_mark(pupil):
    seen = auditioning(pupil)
    pupil.answer(seen)
    seen.press("D\x1b")  # cards before the betting is closed, and then away
    card = card_of(pupil)
    assert (card.outcome, card.rounds) == ("unfinished", 0)
    assert by_area(card) == {"Reading": None, "Money": None, "Chips": True, "Procedure": False, "Pace": None}
    assert by_area(scorecard([each for each in answered() if each.question.whole_round]))["Chips"] is None


def test_ordinary_practice_is_no_audition(pupil):
    sitting = pupil.sitting("table")
    question = answered()[1].question
    question = type(question)(question.deal, {"guided": False})
    sitting.submit(question, question.key(), "typed")
    assert auditions(pupil.log, pupil.id) == []


def test_speed_earns_nothing_while_most_bets_are_settled_wrongly():
    def taking_everything(question):
        if not question.whole_round:
            return question.key()
        return {"moves": [[*move[:3], TAKE] if move[0] == "settle" else move for move in question.key()["moves"]]}

    card = scorecard(answered(seconds=5, change=taking_everything))
    assert by_area(card)["Pace"] is False and "Pace" not in [thing.title for thing in card.to_work_on]
