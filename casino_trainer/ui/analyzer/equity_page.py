"""A pot game's hands against each other: each one's share of the pot, and every draw for the first."""

from collections.abc import Sequence
from functools import partial
from itertools import batched
from typing import TYPE_CHECKING, NamedTuple, cast

from PySide6.QtWidgets import QCheckBox, QLineEdit

from casino_trainer.analyzer.figures import percent
from casino_trainer.core.cards import Card, Cards, check_one_deck, deck, parse_cards, show, spell, without
from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress
from casino_trainer.engine.views import seat_name
from casino_trainer.games.pot.options import HIGH_LOW
from casino_trainer.ui.analyzer.analyzer_page import PAUSE_MS, AnalyzerPage
from casino_trainer.ui.analyzer.card_pickers import Deck, HandStrip
from casino_trainer.ui.widgets.basics import button, column, combo, label, row, set_role
from casino_trainer.ui.widgets.grid import Cell, Grid

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice
    from casino_trainer.games.pot.equity import Equity
    from casino_trainer.games.pot.pot_game import PotGame

BOARD, DEAD = "Board", "Dead cards"
_SEATS = tuple(map(seat_name, range(4)))
_LEAST_FELT = 78  # so that both fit a small window
_FIRST_PAINT_MS = 60  # loading NumPy meanwhile would slow it


class _Setup(NamedTuple):
    game: PotGame
    hands: Sequence[Cards]
    board: Cards
    dead: Cards
    options: dict[str, bool]


class EquityPage(AnalyzerPage):
    """An empty place in a hand is a card still to be drawn."""

    def build(self) -> None:
        self._shown: PotGame | None = None
        self._laid: dict[str, Cards] = {}
        self._zone = _SEATS[0]  # where the next card goes
        self.seats = combo("Players", ((f"{count} players", count) for count in range(2, len(_SEATS) + 1)))
        self.high_low = QCheckBox(HIGH_LOW.label)
        self.deal, self.clear = button("Deal hands", self._deal, "primary"), button("Clear", self._clear)
        self.felts, self.deck = [HandStrip(self.state), HandStrip(self.state)], Deck(self.state)
        for felt in self.felts:
            felt.setMinimumHeight(_LEAST_FELT)
        self.fields = {zone: self._field(zone) for zone in (*_SEATS, BOARD, DEAD)}
        self.headline, self.detail = label("", "title", wrap=True), label("", "muted", wrap=True)
        self.shares = Grid("Each hand's share", ("Seat", "Hand", "Share", "Wins it all"), left=2)
        self.table_heading, self.note = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.chances = Grid("Draws, or how the hands finish")
        fields = column(*(row(*pair) for pair in batched(self.fields.values(), 2, strict=True)))
        controls = row(self.seats, self.high_low, None, self.clear, self.deal)
        left = column(controls, *((felt, 3) for felt in self.felts), fields, (self.deck, 5), spacing=6)
        words = column(self.headline, self.detail, spacing=2)
        right = column(words, self.shares, self.table_heading, (self.chances, 1), self.note, self.task)
        self.setLayout(row((left, 11), (right, 9), spacing=16, margin=12))
        self.seats.activated.connect(lambda _: self._lay(self._laid))
        self.high_low.clicked.connect(lambda: self._read())
        self.deck.clicked.connect(self._card_clicked)
        for felt in self.felts:
            felt.clicked.connect(self._place_clicked)

    @property
    def pot_game(self) -> PotGame:
        return cast("PotGame", self.picker.game)

    def refresh(self) -> None:
        if self._shown is self.pot_game:
            self._read()
            return
        self._shown = self.pot_game
        self.high_low.setChecked(False)
        self.high_low.setVisible(HIGH_LOW in self.pot_game.options)
        self._deal(_FIRST_PAINT_MS)

    @property
    def _room(self) -> dict[str, int]:
        """How many cards each zone on the felt holds."""
        game = self.pot_game
        seats = dict.fromkeys(_SEATS[: self.seats.currentData()], game.hand_size)
        return {**seats, BOARD: game.board_size} if game.board_size else seats

    def _field(self, zone: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(zone)
        field.setPlaceholderText(zone)
        field.setToolTip(f"{zone}: type cards like As 10d 2c. Any that are left out are still to come")
        field.setMaxLength(160)
        field.textEdited.connect(lambda _: self._read(PAUSE_MS))
        return field

    def _deal(self, pause: int = 0) -> None:
        """Whole hands, except that where there is a draw the first seat's rivals have made theirs."""
        from casino_trainer.games.pot.draw_habits import discards

        game = self.pot_game
        cards = self.state.chance.shuffled(deck(game.jokers))
        board = tuple(cards.pop() for _ in range(min(game.board_size, 3) if game.draws else 0))
        laid = {BOARD: board}
        for seat in _SEATS[: self.seats.currentData()]:
            hand = tuple(cards.pop() for _ in range(game.hand_size))
            drawing = game.draws and seat != _SEATS[0]
            laid[seat] = without(
                hand, discards(game.goal, hand, board, min(game.most_drawn({}), 2), 1) if drawing else ()
            )
        self._lay(laid, pause)

    def _clear(self) -> None:
        self._zone = _SEATS[0]
        self._lay({})

    def _lay(self, laid: dict[str, Cards], pause: int = 0) -> None:
        zones = (*self._room, DEAD)
        for zone, field in self.fields.items():
            field.setVisible(zone in zones)
            field.setText(spell(laid.get(zone, ())) if zone in zones else "")
        self._read(pause)

    def _card_clicked(self, card: Card, taken: bool) -> None:
        laid = dict(self._laid)
        if taken:
            self._zone = next(zone for zone, cards in laid.items() if card in cards)
            laid[self._zone] = without(laid[self._zone], [card])
        else:
            laid[self._zone] = (*laid[self._zone], card)
        self._lay(laid)

    def _place_clicked(self, zone: str, place: int) -> None:
        cards, self._zone = self._laid[zone], zone
        self._lay({**self._laid, zone: cards[:place] + cards[place + 1 :]})

    def _read(self, pause: int = 0) -> None:
        game, room = self.pot_game, self._room
        self.task.clear()
        self.shares.show_rows(())
        self.chances.show_rows(())
        self.note.clear()
        rows = self.shares.verticalHeader().defaultSectionSize() * self.seats.currentData()
        self.shares.setMaximumHeight(self.shares.horizontalHeader().sizeHint().height() + rows + 6)
        laid, trouble = dict[str, Cards](), ""
        for zone in (*room, DEAD):
            try:
                laid[zone] = parse_cards(self.fields[zone].text().replace("?", " "))
                check_one_deck((card for cards in laid.values() for card in cards), game.jokers)
                if zone in room and len(laid[zone]) > room[zone]:
                    raise InputError(f"there is room for only {room[zone]} cards.")
            except InputError as error:
                laid[zone], trouble = self._laid.get(zone, ())[: room.get(zone)], trouble or f"{zone}: {error}"
        self._laid = laid
        free = [zone for zone in room if len(laid[zone]) < room[zone]]
        self._zone = self._zone if self._zone in free else next(iter(free), DEAD)
        zones = list(room)
        half = (len(zones) + 1) // 2
        for felt, own in zip(self.felts, (zones[:half], zones[half:]), strict=True):
            felt.lay({zone: room[zone] for zone in own}, {zone: laid[zone] for zone in own}, self._zone)
        self.deck.lay(game.jokers, laid)
        self.headline.setText("These cards cannot be dealt" if trouble else "Working it out…")
        self.detail.setText(trouble)
        set_role(self.detail, "wrong" if trouble else "muted")
        if not trouble:
            options = {HIGH_LOW.name: True} if self.high_low.isChecked() else {}
            setup = _Setup(
                game, [laid[seat] for seat in _SEATS if seat in room], laid.get(BOARD, ()), laid[DEAD], options
            )
            self.task.run("Counting…", partial(_shares, setup), partial(self._show_shares, setup), pause=pause)

    def _show_shares(self, setup: _Setup, found: Equity) -> None:
        rows = [
            (
                seat_name(seat),
                " ".join([show(hand), *["?"] * (setup.game.hand_size - len(hand))]).strip(),
                _chance(float(found.shares[seat]), 2 * found.errors[seat]),
                _chance(float(found.whole_pots[seat]), 0),
            )
            for seat, hand in enumerate(setup.hands)
        ]
        self.shares.show_rows(rows)
        about, pat = "" if found.exact else "about ", " standing pat" if _can_draw(setup) else ""
        self.headline.setText(f"{_SEATS[0]} wins {about}{percent(found.shares[0], 1)}{pat}")
        stays = f" The pot stays {percent(found.carried, 1)} of the time." if found.carried else ""
        self.detail.setText(
            f"Of the pot, with no more betting. An empty place is a card to come. {found.accuracy}{stays}"
        )
        if _can_draw(setup):
            self.task.run("Ranking the draws…", partial(_draws, setup), self._show_draws)
            return
        finishes: list[Sequence[Cell | str]] = [
            (line.replace("_", " ").capitalize(), *(_chance(float(chance), 0) for chance in chances))
            for line, chances in found.finishes.items()
        ]
        game, ways = setup.game, setup.game.goal_for(setup.options).ways
        board = f", and the board {min(game.board_size, 3)}" if game.board_size else ""
        self._show_table(
            f"How each hand finishes{f' for {ways[0].name}' if len(ways) > 1 else ''}",
            ("Hand", *_SEATS[: len(setup.hands)]),
            finishes,
            f"Give {_SEATS[0]} {game.hand_size} cards{board}, to rank its draws." if game.draws else "",
        )

    def _show_draws(self, advice: Advice) -> None:
        rows = [
            (
                show(option.keep) or "Nothing",
                show(option.discard) or "Stand pat",
                _chance(option.score, option.error),
            )
            for option in advice.options
        ]
        note = f"{advice.basis} {advice.accuracy}"
        self._show_table(f"{_SEATS[0]}'s last draw", ("Keep", "Throw", advice.measure), rows, note, left=2)

    def _show_table(
        self, heading: str, headings: Sequence[str], rows: Sequence[Sequence[Cell | str]], note: str, left: int = 1
    ) -> None:
        self.table_heading.setText(heading)
        self.chances.set_left(left)
        self.chances.show_rows(rows, headings=headings)
        self.note.setText(note)


def _chance(share: float, error: float) -> Cell:
    return Cell(f"{percent(share, 1)} ± {percent(max(error, 0.001), 1)}" if error else percent(share, 1), share)


def _can_draw(setup: _Setup) -> bool:
    game = setup.game
    most, (own, *others) = game.most_drawn({}), setup.hands
    ready = len(own) == game.hand_size and len(setup.board) == min(game.board_size, 3)
    legal = len(setup.hands) in game.seats and all(game.hand_size - len(hand) <= most for hand in others)
    return game.draws > 0 and ready and legal


def _shares(setup: _Setup, progress: Progress) -> Equity:
    from casino_trainer.games.pot.equity import equity

    return equity(*setup)


def _draws(setup: _Setup, progress: Progress) -> Advice:
    from casino_trainer.games.pot.advice import advise_hand

    own, *others = setup.hands
    return advise_hand(setup.game, own, setup.dead, setup.board, options=setup.options, against=others)
