"""Another question like the one just missed, to be tried while its correction is fresh."""

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.training.question import Question, Request
from casino_trainer.training.slope import as_eased

_TRIES = 12


def like_question(missed: Question) -> list[Question]:
    """The same skill at the same table, and on the same topic if the cards will give it. Empty if none is found."""
    skill, game = type(missed), missed.deal.game
    request = Request(
        game,
        missed.deal.rules,
        Chance(missed.deal.id),
        Players(),
        topic=missed.topic if missed.topic in skill.topics(game) else None,
        # One seat is enough to ask about one. A round that was dealt short would flatter the pace.
        seats=None if missed.seat is None and not missed.eased else game.seats[0],
        guided=missed.guided,
        amounts_hidden=missed.amounts_hidden,
        bet_sizes="small" if missed.eased else "usual",
        routine=missed.eased,
    )
    found: list[Question] = []
    for _ in range(_TRIES):
        posed = [question for question in skill.pose(request) if question.skill == missed.skill]
        posed = [as_eased(question) for question in posed] if missed.eased else posed
        if alike := [question for question in posed if question.topic == missed.topic]:
            return alike[:1]
        found = found or posed[:1]
    return found
