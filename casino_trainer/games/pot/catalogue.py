"""Every pot game, each declared from the shared phases and goals."""

from collections.abc import Sequence
from functools import partial

from casino_trainer.core.cards import JACK
from casino_trainer.games.poker.ranking.systems import (
    ACE_TO_FIVE,
    BADUGI,
    DEUCE_TO_SEVEN,
    HIGH,
    NO_FLUSH,
    THREE_CARD,
    THREE_CARD_LOW,
    TWO_CARD,
    Ranking,
)
from casino_trainer.games.pot.betting import Bet, Open
from casino_trainer.games.pot.dealing import BurnFaceUp, DealBoard, DealPlayers, Draw, Ghost, Piles, TurnBoardCard
from casino_trainer.games.pot.forced_bets import Ante, Blinds, LiveAntes, Straddle
from casino_trainer.games.pot.goals import PROGRESSION, TRIPS, Goal, Openers, Way, best, high_low, low_of, pair_of
from casino_trainer.games.pot.options import (
    BLINDS,
    DEALERS_CALL,
    DECLARE,
    DOUBLING,
    HALF_RE_ANTE,
    HIGH_LOW,
    LOSERS_EXCUSED,
    MATCH_CAP,
    MYSTERY,
    RE_ANTES,
)
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_phase import Optional, PotPhase
from casino_trainer.games.pot.showing import (
    Arrange,
    Declare,
    DoubleBets,
    KnockOut,
    PlayOrDrop,
    Reveal,
    RollCards,
    TwoCardPot,
)

ANTE, SMALL, BIG = Ante(), Bet(), Bet(big=True)
ANTE_OR_BLINDS = Optional(BLINDS, Blinds(), otherwise=ANTE)
JACKS = (Openers(JACK),)


def one_draw(
    forced: PotPhase = ANTE, before: PotPhase = SMALL, draw: PotPhase | None = None, after: PotPhase = BIG
) -> list[PotPhase]:
    return [forced, DealPlayers(5), before, draw or Draw(), after]


def opened_by(openers: Sequence[Openers], otherwise: Goal | None = None) -> list[PotPhase]:
    return one_draw(before=Open(openers, otherwise), after=Bet(big=True, first="lead"))


def three_draws(forced: PotPhase, cards: int, draw: Draw, third: Bet) -> list[PotPhase]:
    return [forced, DealPlayers(cards), SMALL, draw, SMALL, draw, third, draw, BIG]


def two_board_cards(cards: int, most: int) -> list[PotPhase]:
    return [
        ANTE,
        DealPlayers(cards),
        DealBoard(2, up=False),
        SMALL,
        TurnBoardCard(),
        SMALL,
        TurnBoardCard(),
        Draw(most),
        BIG,
    ]


def flop_game(cards: int) -> list[PotPhase]:
    flop, turn, river = DealBoard(3, street="flop"), DealBoard(1, street="turn"), DealBoard(1, street="river")
    return [Blinds(), DealPlayers(cards), SMALL, flop, SMALL, turn, BIG, river, BIG]


def outhouse_round(first: int, big: bool = False) -> list[PotPhase]:
    bet = Bet(big=big, first="lead")
    return [DealPlayers(first), bet, DealPlayers(1), bet, DealPlayers(1), bet, TwoCardPot()]


def flips(direction: str, legend: str, ranking: Ranking) -> PotGame:
    draw, mystery = Draw(5, together=True), Draw(1, "new", together=True, mystery=True)
    return PotGame(
        f"flips-{direction}",
        f"Triple Draw Flips, {direction.title()}",
        "Flips",
        legend,
        best(ranking)._replace(points=True),
        [DealPlayers(5), draw, draw, draw, Optional(MYSTERY, mystery)],
        [DEALERS_CALL],
        notes="There is no betting. The deal passes clockwise, and each dealer calls high or low before dealing. "
        "One ledger keeps the points all night, and tied winners each score.",
        calls=("flips-low", "flips-high"),
        seats=range(2, 4),
    )


high = partial(PotGame, family="High draw", goal=best(HIGH))
openers = partial(PotGame, family="Openers", goal=best(HIGH))
lowball = partial(PotGame, family="Lowball", goal=best(ACE_TO_FIVE))
triple = partial(PotGame, family="Triple draw", goal=best(ACE_TO_FIVE))
split = partial(PotGame, family="High-low split", goal=high_low())
board = partial(PotGame, family="Common cards", extra_options=[HIGH_LOW])
room = partial(PotGame, family="Poker room")
exposed = partial(PotGame, family="Rolled and face up")
drop = partial(
    PotGame,
    family="3 Card Drop",
    phases=[ANTE, DealPlayers(3), SMALL, Draw(2), PlayOrDrop()],
    extra_options=[MATCH_CAP, HALF_RE_ANTE, RE_ANTES, LOSERS_EXCUSED],
)

_LONG_DROP = (
    "If several play, the best hand takes the pot and each loser matches it for a new deal. "
    "If all drop, the pot stays. Everyone antes again until just one player plays"
)

POT_GAMES: tuple[PotGame, ...] = (
    room(id="texas-holdem", name="Texas Hold'em", legend="Best five of two cards and the board",
         goal=best(HIGH, from_hole=(2, 1, 0)), phases=flop_game(2), structure="no"),
    room(id="omaha", name="Omaha", legend="Exactly two from the hand, three from the board",
         goal=best(HIGH, from_hole=(2,)), phases=flop_game(4), structure="pot"),
    room(id="omaha-high-low", name="Omaha High-Low", legend="Two from the hand each way, eight or lower for low",
         goal=Goal((Way("high", HIGH, from_hole=(2,)), Way("low", ACE_TO_FIVE, low_of(8), from_hole=(2,)))),
         phases=flop_game(4),
         notes="A player may use different cards for each half. With no low, the high hand takes it all."),
    room(id="badugi", name="Badugi", legend="Three draws, four low cards in four suits",
         goal=best(BADUGI), phases=three_draws(Blinds(), 4, Draw(4), BIG)),

    high(id="five-card-draw", name="Five-Card Draw", legend="One draw, high hand wins",
         phases=one_draw(ANTE_OR_BLINDS), extra_options=[HIGH_LOW]),
    high(id="blind-tiger", name="Blind Tiger", legend="Edge and straddle bet blind",
         phases=one_draw(Straddle(), after=Bet(big=True, first="lead"))),
    high(id="shotgun", name="Shotgun", legend="Bet on three cards, then on five",
         phases=[ANTE, DealPlayers(3), SMALL, DealPlayers(2), SMALL, Draw(), BIG]),
    high(id="pass-out", name="Pass Out", legend="Bet or fold: no checking",
         phases=one_draw(before=Bet(checking=False), after=Bet(big=True, checking=False))),
    high(id="joker-draw", name="Joker Draw", legend="The joker is an ace, or fills a straight or flush",
         phases=one_draw(), jokers=1,
         notes="The joker is an ace, or completes a straight or a flush. "
         "In a flush it is the highest card missing. Five aces is the best hand."),
    high(id="pick-em", name="Pick Em Draw", legend="Two cards down, then pick a pile of three",
         phases=[ANTE, DealPlayers(2), SMALL, Piles(), SMALL, Draw(2), BIG], extra_options=[HIGH_LOW]),
    high(id="outhouse", name="Outhouse", legend="Three two-card pots, and no flushing", goal=best(NO_FLUSH),
         phases=[ANTE, DoubleBets(), *outhouse_round(3), *outhouse_round(1), *outhouse_round(1, big=True)],
         seats=range(2, 8), extra_options=[HIGH_LOW],
         notes=f"{TWO_CARD.rule} The higher pair wins, or else the higher card and then the other; aces are high. "
         "The five cards left after the third two-card pot play for the main pot."),

    openers(id="jacks-or-better", name="Jacks or Better", legend="A pair of jacks or better to open",
            phases=opened_by(JACKS)),
    openers(id="progressive-jackpots", name="Progressive Jackpots", legend="The openers rise with each passed deal",
            phases=opened_by(PROGRESSION), extra_options=[DOUBLING],
            notes="Over passed deals the openers go jacks, queens, kings, aces, kings, queens and jacks again. "
            "Once a pot is opened they go back to jacks."),
    openers(id="bobtail", name="Bobtail", legend="Jacks, a four-flush or an open straight to open",
            phases=opened_by([Openers(JACK, bobtail=True)]),
            notes="A-K-Q-J and 4-3-2-A are not open-ended. A bobtail is worth nothing at the showdown."),
    openers(id="jacks-or-lowball", name="Jacks or Lowball", legend="Jacks to open, or it is played for low",
            phases=opened_by(JACKS, otherwise=best(ACE_TO_FIVE)), notes=ACE_TO_FIVE.rule),
    openers(id="trips-to-win", name="Jacks to Open, Trips to Win", legend="Jacks to open, three of a kind to win",
            goal=best(HIGH, TRIPS), phases=opened_by(JACKS)),

    lowball(id="ace-to-five", name="Ace-to-Five Lowball", legend="5-4-3-2-A is best",
            phases=one_draw(ANTE_OR_BLINDS)),
    lowball(id="deuce-to-seven", name="Deuce-to-Seven Lowball", legend="7-5-4-3-2 is best",
            goal=best(DEUCE_TO_SEVEN), phases=one_draw(ANTE_OR_BLINDS)),
    lowball(id="california-lowball", name="California Lowball", legend="5-4-3-2-A is best, and the joker plays low",
            phases=[LiveAntes(), DealPlayers(5), Bet(checking=False), BurnFaceUp(), Draw(),
                    Bet(big=True, check_raise=False)],
            jokers=1, notes="The joker is the lowest rank that the hand lacks."),

    triple(id="deuce-to-seven-triple-draw", name="Deuce-to-Seven Triple Draw", goal=best(DEUCE_TO_SEVEN),
           legend="Three draws, 7-5-4-3-2 is best", phases=three_draws(Blinds(), 5, Draw(), BIG)),
    triple(id="ace-to-five-triple-draw", name="Ace-to-Five Triple Draw",
           legend="Three draws, 5-4-3-2-A is best", phases=three_draws(Blinds(), 5, Draw(), BIG)),
    triple(id="three-card-triple-draw", name="3 Card Triple Draw", goal=best(THREE_CARD_LOW),
           legend="Three draws, 3-2-A is best", phases=three_draws(ANTE, 3, Draw(3), SMALL)),
    triple(id="five-card-triple-draw", name="5 Card Triple Draw", legend="Discards go back in before each draw",
           phases=three_draws(ANTE, 5, Draw(4, shuffled=True), SMALL)),

    split(id="archie", name="Archie", legend="Nines or better for high, eight or lower for low",
          goal=high_low(pair_of(9), low_of(8)), phases=one_draw(after=Bet(big=True, qualified=True))),
    split(id="jacks-back", name="Jacks Back", legend="Jacks or better for high, jack or lower for low",
          goal=high_low(pair_of(JACK), low_of(JACK)), phases=one_draw(after=Bet(big=True, qualified=True))),
    split(id="open-discard", name="Open Discard", legend="High-low, with the discards shown",
          phases=one_draw(draw=Draw(shown="discards"))),
    split(id="open-draw", name="Open Draw", legend="High-low, with the draw dealt face up",
          phases=one_draw(draw=Draw(shown="new"))),

    board(id="oma-draw", name="Oma-Draw", legend="Half to the draw hand, half to the Omaha hand",
          goal=Goal((Way("draw", HIGH), Way("Omaha", HIGH, from_hole=(2,)))), extra_options=[],
          phases=[ANTE, DealPlayers(5), SMALL, DealBoard(3), Draw(3), SMALL, DealBoard(1), BIG, DealBoard(1), BIG],
          notes="The draw hand is a player's own five cards."),
    board(id="forty-two", name="42 Draw", legend="Any five of four cards and the board's two",
          goal=best(HIGH, from_hole=(4, 3)), phases=two_board_cards(4, 2)),
    board(id="fifty-two", name="52 Draw", legend="All five, or three with both board cards",
          goal=best(HIGH, from_hole=(5, 3)), phases=two_board_cards(5, 3)),
    board(id="five-four-three", name="5-4-3 Draw", legend="Any five of five cards and the board's two",
          goal=best(HIGH, from_hole=(5, 4, 3)), phases=two_board_cards(5, 3)),
    board(id="spit-in-the-ocean", name="Spit in the Ocean", legend="Everyone's fifth card, and it is not wild",
          goal=best(HIGH, from_hole=(4,)), phases=[ANTE, DealPlayers(4), DealBoard(1), SMALL, Draw(3), BIG]),

    exposed(id="draw-and-roll", name="Draw and Roll", legend="Roll four cards, then declare", goal=high_low(),
            phases=[ANTE, DealPlayers(5), SMALL, Draw(2), *[RollCards(), BIG] * 4, Declare()]),
    exposed(id="dog-leg", name="Dog Leg", legend="High-low, shown in the order stacked", goal=high_low(),
            phases=[ANTE, DealPlayers(5), SMALL, Draw(), Arrange(), Reveal(2), BIG, *[Reveal(), BIG] * 2,
                    Optional(DECLARE, Declare())]),
    exposed(id="face-up-draw", name="Face-Up Draw", legend="Every card face up, one round of betting",
            goal=best(HIGH), phases=[ANTE, DealPlayers(5, up=True), SMALL, Draw(shown="new")]),
    exposed(id="last-one-standing", name="Last One Standing", legend="Improve or be out: the high hand stands",
            goal=best(HIGH), phases=[ANTE, DealPlayers(3, up=True), Bet(first="high"),
                                     *[DealPlayers(1, up=True), Bet(first="high")] * 2, KnockOut()]),

    drop(id="three-card-drop", name="3 Card Drop", legend="Losers match the pot",
         goal=best(THREE_CARD)._replace(match="pot"), notes=f"{_LONG_DROP}, who takes the pot and ends the game."),
    drop(id="three-card-drop-short", name="3 Card Drop, Short", legend="Losers pay the winner the pot",
         goal=best(THREE_CARD)._replace(match="winner"), extra_options=[MATCH_CAP, HALF_RE_ANTE, RE_ANTES],
         notes="The best hand that plays takes the pot, and each loser pays the winner as much again. "
         "If all drop, the pot stays and everyone antes for a new deal."),
    drop(id="three-card-drop-ghost", name="3 Card Drop with Ghost", legend="A lone player must beat the ghost",
         goal=best(THREE_CARD)._replace(match="pot", ghost=True),
         phases=[ANTE, DealPlayers(3), Ghost(), SMALL, Draw(2), PlayOrDrop()],
         notes=f"{_LONG_DROP} and beats the ghost. A lone player who loses or ties matches the pot."),

    flips("low", "Three draws, 7-5-4-3-2 is best", DEUCE_TO_SEVEN),
    flips("high", "Three draws, high hand scores", HIGH),
)  # fmt: skip
