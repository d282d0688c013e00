"""Tables that between them use all that a view can say."""

from casino_trainer.core.cards import parse_cards
from casino_trainer.engine.views import (
    TAKEN,
    CardMark,
    Panel,
    SeatView,
    Slip,
    Spot,
    SpotPlace,
    TablePart,
    TableView,
    Zone,
    lift,
    seat_name,
)
from casino_trainer.training.display import MarkedTable

LINES = (
    "Five aces",
    "Royal flush",
    "Wild royal",
    "Straight flush",
    "Four of a kind",
    "Full house",
    "Flush",
    "Straight",
)
BONUS = Panel("Bonus", tuple((line, f"{500 // (n * n + 1)} to 1") for n, line in enumerate(LINES)))
HOUSE = Panel("House", (("Minimum bet", "$5"), ("Maximum bet", "$200"), ("Call the floor at", "$1,000")))
HANDS = ("Kh 5h Ks Qd Jc", "8d 6d 2d 4d 8h", "7h 7s Ac", "Qs Td 6s 9s Jd", "8c 4c 3c 9c Tc", "Kd Kc Jo Qh 9h")


def cards(text):
    return tuple(parse_cards(text))


def draw_poker():
    def spots(amount):
        names = ("Ante", "Bonus", "Draw 1", "Draw 2")
        return tuple(Spot(name.lower(), name, amount, name == "Bonus") for name in names)

    amounts = (67_00, 138_00, 40_00, 5_00, 160_00, 40_00)
    seats = [SeatView(seat_name(n), cards(hand), spots(amounts[n])) for n, hand in enumerate(HANDS)]
    seats[2] = seats[2]._replace(discards=2, says="Two, please")
    legend = "Two pair or better wins · Jokers are aces, or fill a straight or flush"
    return MarkedTable(
        TableView("Double Draw Poker", legend, tuple(seats), placard=(BONUS, HOUSE), stub=8, tray=16), 5
    )


def mistake():
    scene = draw_poker()
    seat = scene.view.seats[5]
    ante, bonus, first, second = seat.spots
    marks = list(lift(seat.cards, (0, 1, 2)))
    marks[2], marks[3] = CardMark(lifted=True, becomes="A"), CardMark(label="Q beats J")
    spots = (
        ante._replace(paid=40_00),
        bonus._replace(paid_chips=(2_50,) * 28, due=120_00),
        first._replace(note=TAKEN),
        second,
    )
    view = scene.view.with_seat(5, seat._replace(spots=spots, marks=tuple(marks)))
    lit = (TablePart("placard", row="Flush"), TablePart("hand", 1), TablePart("tray"), TablePart("spot", 0, "ante"))
    return scene._replace(
        view=view._replace(highlights=lit, floor_says="That is $120 on the Bonus. Bring it back and pay it again."),
        bet="bonus",
        rack_keys=True,
    )


def baccarat():
    layout = (
        SpotPlace("player", 0, 0, "band", 3),
        SpotPlace("banker", 0, 1, "band", 3),
        SpotPlace("p pair", 0, 2),
        SpotPlace("tie", 1, 2, "diamond"),
        SpotPlace("b pair", 2, 2),
    )

    def seat(number):
        bets = {"player" if number % 2 else "banker": 35_00 * number + 5_00, "tie": 5_00 * (number % 3)}
        spots = [Spot(place.name, place.name.title(), bets.get(place.name, 0)) for place in layout]
        if number == 0:
            spots[1] = spots[1]._replace(paid=4_75)
        return SeatView(seat_name(number), spots=tuple(spots))

    third = (CardMark(), CardMark(), CardMark(sideways=True))
    zones = (Zone("Player", cards("Kd 4s 2h"), "6", third), Zone("Banker", cards("Qc 7d"), "7"))
    placard = tuple(BONUS._replace(heading=f"Side bet {n}") for n in range(1, 6))
    view = TableView(
        "Baccarat", "Banker pays 19 to 20", tuple(map(seat, range(7))), zones, placard=(*placard, HOUSE)
    )
    return MarkedTable(
        view._replace(layout=layout, shoe=True, stub=380, tray=36, cards_at_seats=False, chip_colours="blue_ones"),
        0,
    )


def blackjack():
    def hand(number, text, total, **more):
        return Zone(f"Hand {number}", cards(text), total, **more)

    def bets(held):
        return tuple(Spot(f"hand{hand + 1}", "Bet", 25_00, hand=hand) for hand in range(len(held)))

    doubled = (CardMark(), CardMark(), CardMark(sideways=True))
    side = (Spot("pairs", "Pairs", 5_00, True), Spot("insurance", "Insurance"))
    hands = (
        (hand(1, "Kd 7s", "17"),),
        (hand(1, "8d 3s Jh", "21", marks=doubled), hand(2, "8s 2d 4c 3h", "17", active=True)),
        (hand(1, "2d 3c 2s 4h As 5d", "17"),),
        (
            hand(1, "9d Ts", "19"),
            hand(2, "9s 2c 9c", "20", marks=doubled),
            hand(3, "9h 4d 5s", "18"),
            hand(4, "9c Ad", "20"),
        ),
        (hand(1, "6d 5s Qh", "21", marks=doubled),),
        (hand(1, "Ah Js", "Blackjack"),),
    )
    gestures = ("wave", "tap", "draw_line", "two_fingers", "one_finger", None)
    seats = tuple(
        SeatView(seat_name(n), spots=bets(held) + side, hands=held, gesture=gestures[n])
        for n, held in enumerate(hands)
    )
    zones = (Zone("Dealer", (*cards("Td"), None)),)
    return MarkedTable(
        TableView("Blackjack", "Pays 3 to 2", seats, zones, placard=(HOUSE,), shoe=True, stub=200), 1, "hand2"
    )


def pai_gow():
    hands = (Zone("Front", cards("Ah Qd"), "A-Q"), Zone("Back", cards("9s 9d Jo 4c 2h"), "Pair"))
    spots = (Spot("main", "Bet", 45_00), Spot("fortune", "Fortune", 5_00, True))
    seats = tuple(SeatView(seat_name(number), spots=spots, hands=hands) for number in range(6))
    return MarkedTable(TableView("Pai Gow Poker", "", seats, hands, placard=(BONUS, HOUSE)), 2)


def holdem():
    layout = (
        SpotPlace("trips", 0.5, 2, "diamond"),
        SpotPlace("ante", 0, 1),
        SpotPlace("blind", 1, 1),
        SpotPlace("play", 0.5, 0, "box"),
    )
    spots = tuple(Spot(place.name, place.name.title(), 37_00) for place in layout)
    seats = [SeatView(seat_name(number), cards("Kh Jd"), spots) for number in range(6)]
    seats[4] = seats[4]._replace(
        spots=(
            spots[0]._replace(amount=0, chips=(25_00,) * 6 + (5_00,) * 9 + (1_00,) * 3, broken_down=True),
            *spots[1:],
        )
    )
    zones = (Zone("Board", cards("2c 7d Ts Qs Ac")), Zone("Dealer", cards("9h 9c"), "Pair of nines"))
    return MarkedTable(
        TableView(
            "Ultimate Texas Hold'em",
            "",
            tuple(seats),
            zones,
            placard=(BONUS, BONUS._replace(heading="Trips"), HOUSE),
            layout=layout,
            floor_says="Approved. Pay it.",
        ),
        1,
    )


def nine_spots():
    spots = tuple(Spot(f"bet{n}", f"Bet {n}", 15_00 * (n % 3), n > 2) for n in range(9))
    seats = tuple(SeatView(seat_name(number), spots=spots) for number in range(8))
    return MarkedTable(
        TableView("Nine spots", "", seats, (Zone("Player", ()), Zone("Banker", ())), cards_at_seats=False), 3
    )


def paper():
    slip = Slip(
        "Fill slip",
        (("Table", "12"), ("$25 chips", "$1,000"), ("Total", "$1,000")),
        (("Cashier", "M. Ortiz"), ("Security", "")),
    )
    fill = Spot("fill", "Fill", chips=(25_00,) * 40, broken_down=True)
    return MarkedTable(
        TableView("Blackjack", pots=(fill,), notice="Check the fill", cash=(100_00,) * 2 + (20_00,) * 7, slip=slip)
    )


SCENES = (draw_poker, mistake, baccarat, blackjack, pai_gow, holdem, nine_spots, paper)
