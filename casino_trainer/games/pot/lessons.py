"""Lessons for the games between players. Each game keeps the steps whose drill and topic it has."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.lesson import Example, Lesson, Show, Try
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TablePart, TableView, seat_name

TERMS = (
    Term("pot", "All the chips that the players have bet."),
    Term("push", "Slide a pot to its winner."),
    Term("button", "A disc that moves one seat each deal, and sets who is first."),
    Term("ante", "A small bet that everyone makes before the deal."),
    Term("blind", "A bet that a seat near the button must make before the deal."),
    Term("call", "Match the bet.", everyday=True),
    Term("raise", "Bet more than the last player did."),
    Term("all in", "Having bet every chip.", ("all-in",)),
    Term("side pot", "Chips that a player who is all in could not match, and cannot win."),
    Term("main pot", "The chips that every player has matched."),
    Term("lowball", "Poker in which the lowest hand wins."),
    Term("odd chip", "The chip that is left over when a pot will not divide."),
    Term("quartered", "Left with a quarter of a pot, by tying for half of it."),
    Term("stub", "The cards that have not been dealt."),
)


def _table(rules: Rules) -> TableView:
    seats = (SeatView(seat_name(seat), (None,) * 5, stack=100_00, button=seat == 3) for seat in range(4))
    return TableView("Poker between players", seats=tuple(seats), pots=(Spot("pot", "Pot", 40_00),))


def _winner(text: str, topic: str) -> Show:
    return Show(text, Example(topic, skill="pick_winners"))


_POT = (TablePart("spot", name="pot"),)

_BASICS = Lesson(
    "pot/betting",
    "The pot and the betting",
    "Players bet against each other, and you keep order.",
    (
        Show(
            "Here the players bet against each other, and their bets make the *pot*. You have no hand.",
            _table,
            point=_POT,
        ),
        Show(
            "*Antes* or *blinds* start the pot. The *button* shows where the turn begins.",
            _table,
            point=(TablePart("seat", 3),),
        ),
        Show("In turn, each player *calls*, *raises* or *folds*.", _table),
        Show(
            "Between turns of betting, players may swap *discards* for new cards. "
            "Some games share a *board*, or add a *joker*.",
            _table,
        ),
        Show(
            "At the *showdown*, you *push* the pot to the best hand. Some games ask a hand to *qualify* first.",
            _table,
            point=_POT,
        ),
        Show("Hands that tie share the pot. If it will not divide, the *odd chip* goes by a fixed rule.", _table),
        Show(
            "A player with no chips left is *all in*. They can win the *main pot*, and later bets make a *side "
            "pot*.",
            _table,
        ),
        Show("Always know whose turn it is. {question}", Example("first_to_act", skill="who_acts")),
        Try("who_acts", "next_to_act", helped=True),
        Show(
            "A call is only what is still owed. Take off what that player has already put in.",
            Example("call_after_a_raise", skill="who_acts"),
        ),
        Try("who_acts", "call_after_a_raise"),
        Try("who_acts", "call_all_in"),
        Try("read_stack", "three_colours"),
    ),
)

_HIGH = Lesson(
    "pot/high",
    "The best high hand",
    "Kickers, ties, and what counts in this game.",
    (
        _winner("Name every hand, then pick the best.", "plain_showdown"),
        _winner("Know which is higher in this game, a straight or a flush.", "straight_against_flush"),
        _winner("The ace plays low in the lowest straight. Any other straight beats it.", "lowest_straight"),
        _winner("No straight runs round the ace.", "wrapped_straight"),
        _winner("A flush counts for nothing in this game.", "flush_does_not_count"),
        _winner("Only so many of a player's own cards may play with the board.", "hole_card_rule"),
        Try("pick_winners", "plain_showdown", helped=True),
        Try("pick_winners", "lowest_straight"),
        Try("pick_winners", "wrapped_straight"),
    ),
)

_LOWBALL = Lesson(
    "pot/lowball",
    "Lowball",
    "Reading a hand from the top down.",
    (
        _winner(
            "In *lowball* the lowest hand wins. Compare the highest cards first, then the next.", "low_from_the_top"
        ),
        Try("pick_winners", "low_from_the_top", helped=True),
        _winner("A pair spoils a low hand. Any hand without one beats it.", "pair_in_a_low"),
        _winner("Games differ on the ace. See how it counts in this one.", "ace_for_low"),
        _winner(
            "They differ on straights and flushes too. See whether they count against a hand here.",
            "straight_or_flush_for_low",
        ),
        Try("pick_winners", "ace_for_low"),
        Try("pick_winners", "straight_or_flush_for_low"),
        Try("pick_winners", "pair_in_a_low"),
    ),
)

_CLOSE = Lesson(
    "pot/close-calls",
    "Close calls",
    "Hands that are nearly alike, and hands that do not count.",
    (
        _winner("Between like hands, go down card by card until one differs.", "kicker"),
        _winner("If no card differs, the hands share the pot. Suits never count.", "tie"),
        _winner("Work out what a joker stands for before you compare.", "joker"),
        _winner("If no hand qualifies, nobody wins.", "nobody_qualifies"),
        _winner("The spare hand plays too, and can beat every player.", "ghost"),
        Try("pick_winners", "kicker", helped=True),
        Try("pick_winners", "tie"),
        Show("Not every hand may start the betting. {question}", Example("may_not_open", skill="qualify")),
        Try("qualify", "may_open"),
        Try("qualify", "does_not_qualify"),
    ),
)

_SIDE_POTS = Lesson(
    "pot/side-pots",
    "Side pots",
    "When a player runs out of chips.",
    (
        Show(
            "A player who is all in wins only what they matched. "
            "That much from each player is the *main pot*, and the rest is a *side pot*.",
            Example("one_side_pot", skill="cut_pots"),
        ),
        Try("cut_pots", "one_side_pot", helped=True),
        Show(
            "Each player who is all in for a different amount starts another pot. Begin with the smallest.",
            Example("two_side_pots", skill="cut_pots"),
        ),
        Show(
            "Chips from a player who folded stay in. They go to the pots that they reached.",
            Example("dead_money_in_a_side_pot", skill="cut_pots"),
        ),
        Try("cut_pots", "two_side_pots"),
        Show(
            "Find a winner for each pot by itself, among those who are in it.",
            Example("side_pots", skill="push_pot"),
        ),
        Try("push_pot", "side_pots", helped=True),
    ),
)

_SPLIT_POTS = Lesson(
    "pot/split-pots",
    "Split pots",
    "Halves, quarters and the odd chip.",
    (
        Show(
            "Some pots are split, with half for each of two hands. Cut the pot into two equal parts first.",
            Example("even_halves", skill="split_pot"),
        ),
        Show("If it will not divide, the *odd chip* goes by a fixed rule.", Example("odd_chip", skill="split_pot")),
        Try("split_pot", "odd_chip", helped=True),
        Show(
            "Two players who tie for one half are *quartered*. Halve the pot, then halve that half.",
            Example("even_quarters", skill="split_pot"),
        ),
        Try("split_pot", "quarters_with_an_odd_chip"),
        _winner("If nobody qualifies for one half, see where it goes.", "one_half_unclaimed"),
        _winner("Here each player says which half they are playing for, and can win only that.", "declarations"),
        _winner("A player who goes for both must win both.", "both_ways_fails"),
        Try("pick_winners", "quartered"),
    ),
)

_MATCHING = Lesson(
    "pot/matching",
    "Matching the pot",
    "Those who stay in and lose pay for the next deal.",
    (
        Show(
            "The winner takes the pot, and each player who stayed in and lost must match it.",
            Example("losers_match", skill="match_pot"),
        ),
        Try("match_pot", "losers_match", helped=True),
        Show("There is a limit to what a loser pays.", Example("capped_match", skill="match_pot")),
        Try("match_pot", "tied_winners"),
        Try("match_pot", "lone_player"),
    ),
)

_WHOLE = Lesson(
    "pot/pushing",
    "Pushing the pot",
    "The whole job, and what to do when the cards run out.",
    (
        Show(
            "Draws can use up the *stub*. Then some cards are shuffled to make a new one.",
            Example(skill="reshuffle"),
        ),
        Try("reshuffle", helped=True),
        Show("Now put it together. Name the winners, and push each their share.", Example(skill="push_pot")),
        Try("push_pot", helped=True),
        Try("push_pot"),
    ),
)

LESSONS = (_BASICS, _HIGH, _LOWBALL, _CLOSE, _SIDE_POTS, _SPLIT_POTS, _MATCHING, _WHOLE)
