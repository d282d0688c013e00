"""Every game goes through the deal, every skill that suits it, the log and the log's audit."""

import json

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.games import all_games, rules_for
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.prompts import Amount, Chips, Choice, Count, Flag, Pick, Ruling
from casino_trainer.training.question import Attempt, Request
from casino_trainer.training.skills import SKILLS, table_skill


def spoiled(question, chance):
    answer = dict(question.key())
    if question.whole_round:
        return {"moves": answer["moves"][1:]}
    prompt = chance.choice(
        [prompt for prompt in question.prompts if not isinstance(prompt, Flag) and not prompt.is_skipped(answer)]
    )
    right = answer[prompt.name]
    match prompt:
        case Choice():
            answer[prompt.name] = chance.choice(
                [option.value for option in prompt.options if option.value != right]
            )
        case Pick():
            flipped = chance.choice(prompt.options).value
            answer[prompt.name] = [value for value, *_ in prompt.options if (value in right) != (value == flipped)]
        case Chips():
            answer[prompt.name] = [*right, 1_00]
        case Amount() | Count() | Ruling():
            answer[prompt.name] = (right if isinstance(right, int) else 0) + 1_00
    return answer


def check_fits_the_window(question):
    view = question.view()
    assert 0 < len(question.heading) <= 110
    assert (not view.seats) if view.notice else (0 < len(view.seats) <= 8)
    if view.shared_layout:
        placed = {name for place in view.shared_layout.printing.places for name in (place.name, place.group)}
        assert {spot.name for seat in view.seats for spot in seat.spots} <= placed
        assert len(question.prompts) <= 10
    else:
        assert all(len(seat.cards) <= 7 and len(seat.spots) <= 9 for seat in view.seats)
    assert question.seat is None or question.seat < len(view.seats)
    assert len({prompt.name for prompt in question.prompts}) == len(question.prompts) > 0
    for prompt in question.prompts:
        if isinstance(prompt, Choice | Pick):
            options = prompt.options
            assert (
                len({option.key for option in options}) == len({option.value for option in options}) == len(options)
            )
            assert 1 < len(options) <= 14
            assert max(len(option.label) for option in options) <= (40 if len(options) <= 6 else 24)


def exercises(game, chance):
    request = Request(game, rules_for(game), chance, Players())
    for skill in SKILLS.values():
        if skill.suits(game) and (skill.blurb or skill.whole_round or skill is table_skill(game)):
            for topic in (None, *skill.topics(game)[:: 5 if skill.whole_round else 1]):
                questions = skill.pose(request._replace(topic=topic, guided=chance.one_in(2)))
                # A folded seat is filed as a fold, whatever it held.
                if topic and "fold" not in topic:
                    assert topic in {question.topic for question in questions}, skill.skill
                yield questions


@pytest.mark.parametrize("game", list(all_games()), ids=lambda game: game.id)
def test_a_game_goes_through_deal_drill_log_and_audit(game, tmp_path):
    chance, attempts = Chance(game.id), []
    for questions in exercises(game, chance):
        for question in questions:
            check_fits_the_window(question)
            for answer, right in ((question.key(), True), (spoiled(question, chance), False)):
                verdict = question.grade(answer)
                assert (verdict.right, not verdict.wrong) == (right, right), (question.skill, answer, verdict)
                assert verdict.working
                assert all(mistake.kind.isidentifier() and len(mistake.text) > 10 for mistake in verdict.mistakes)
                assert not (right and (verdict.overpaid or verdict.underpaid))
                attempts.append(Attempt(question, answer, verdict, 1500, "typed", 1000.0 + len(attempts)))
            assert not question.grade({}).right
    assert table_skill(game).skill in {attempt.question.skill for attempt in attempts}

    with Log.open(tmp_path / "log.db") as log:
        sitting = log.start_sitting(log.add_trainee("Ada").id, "drill", 999.0)
        with log.writing():
            stored = [log.record(sitting, attempt) for attempt in attempts]
        for answer_id, attempt in list(zip(stored, attempts, strict=True))[1::2]:
            restored = log.attempt(answer_id)
            assert restored[1:] == (json.loads(json.dumps(attempt.answer)), *attempt[2:])
            for shown in ("heading", "prompts", "topic", "seat"):
                assert getattr(restored.question, shown) == getattr(attempt.question, shown)
            assert restored.question.view() == attempt.question.view()
        assert verify(log) == (len(attempts), [])
