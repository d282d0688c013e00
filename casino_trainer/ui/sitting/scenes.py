"""A question's table, with an answer laid on it."""

from casino_trainer.engine.views import TAKEN, Spot, TableView
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.prompts import PUSH, TAKE, Answer, Choice, Pick, Prompt, Ruling
from casino_trainer.training.question import Question
from casino_trainer.ui.felt.scene import Scene


def answered_scene(question: Question, view: TableView, answer: Answer) -> Scene:
    """Payouts stand beside their bets, and taken bets fade."""

    def ruled(spot: Spot) -> Spot:
        value = answer.get(spot.name) if spot.name in rulings else None
        if isinstance(value, int):
            return spot._replace(paid=value)
        return spot._replace(note={TAKE: TAKEN, PUSH: "Push"}[value]) if value else spot

    rulings = {prompt.name for prompt in question.prompts if isinstance(prompt, Ruling)}
    if question.seat is not None and rulings:
        seat = view.seats[question.seat]
        view = view.with_seat(question.seat, seat._replace(spots=tuple(map(ruled, seat.spots))))
    picked = (_seats(prompt, answer.get(prompt.name) or ()) for prompt in question.prompts)
    return Scene(view, question.seat, rack=question.deal.rules.house.rack, chosen_seats=frozenset().union(*picked))


def working_scene(sheet: Sheet, view: TableView) -> Scene:
    """The table as far as the trainee has got, with the step in hand marked."""
    step, answer = sheet.current, dict(sheet.answer)
    if isinstance(step, Ruling) and sheet.chips:
        answer[step.name] = sheet.amount
    if isinstance(step, Pick):
        answer[step.name] = list(sheet.picked)
    options = step.options if isinstance(step, Choice | Pick) else ()
    scene = answered_scene(sheet.question, view, answer)._replace(
        bet=step.name if step else "",
        rack_keys=sheet.takes_money,
        seat_keys={option.seat: option.key for option in options if option.seat is not None},
    )
    if sheet.chips and not isinstance(step, Ruling):
        built = Spot("built", "Your chips", chips=tuple(sorted(sheet.chips, reverse=True)[:60]))
        scene = scene._replace(view=scene.view._replace(pots=(*scene.view.pots, built)))
    return scene


def _seats(prompt: Prompt, value: object) -> set[int]:
    if not isinstance(prompt, Pick) or not isinstance(value, list | tuple):
        return set()
    return {option.seat for option in prompt.options if option.value in value and option.seat is not None}
