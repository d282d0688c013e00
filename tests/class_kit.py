"""Putting known answers in a log, through real sittings' rows."""

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import stack_of
from casino_trainer.engine.table_rules import House
from casino_trainer.games import DEFAULT_GAME, find_game, rules_for
from casino_trainer.training.exams import set_exam
from casino_trainer.training.question import Attempt, Request
from casino_trainer.training.skills import SKILLS

GAME = find_game(DEFAULT_GAME)
NOON = 1_780_000_000


def practise(log, trainee, errors, *, at=NOON, ms=2000, mode="drill"):
    """One answer for each of `errors`: the cents by which a payout was overpaid."""
    request = Request(GAME, rules_for(GAME), Chance(1), Players())
    sitting = log.start_sitting(trainee.id, mode, at)
    for number, error in enumerate(errors):
        (question,) = SKILLS["build_payout"].pose(request._replace(topic="payout_in_hundreds"))
        due = question.key()
        answer = {"chips": stack_of(sum(due["chips"]) + error)} if error else due
        log.record(sitting, Attempt(question, answer, question.grade(answer), ms, "typed", at + number))
    log.end_sitting(sitting, at + len(errors))


def short_exam(name="Sign-off", length=3):
    table = rules_for(GAME).paytable
    return set_exam(name, [(GAME, table)], House(), Chance(1), Players(), length=length, mix={"read_stack": 1})


def sit(log, trainee, exam, answers, *, at=NOON, ms=1000):
    """Give so many right answers, and walk away."""
    sitting, course = log.start_sitting(trainee.id, "exam", at, exam), exam.course(Chance(2), Players())
    for number in range(answers):
        (question,) = course(())
        log.record(
            sitting, Attempt(question, question.key(), question.grade(question.key()), ms, "typed", at + number)
        )


def misplay(log, trainee, *, at=NOON):
    """Fold one hand that should be played, and give what that cost in cents."""
    game = find_game("three-card-poker")
    request = Request(game, rules_for(game), Chance(3), Players())
    while True:
        (question,) = SKILLS["decision"].pose(request)
        if question.plays[0].action.kind != "fold":
            break
    answer = {question.prompt.name: question.plays[-1].action.to_data()}
    verdict = question.grade(answer)
    log.record(log.start_sitting(trainee.id, "play", at), Attempt(question, answer, verdict, 500, "typed", at))
    return verdict.cost
