import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from casino_trainer import batch
from casino_trainer.analyzer.cache import analyze
from casino_trainer.analyzer.simulation import simulate
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import acts
from casino_trainer.engine.house.procedure import procedure
from casino_trainer.engine.house.staging import stage
from casino_trainer.engine.series import Series
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.roulette import pictures
from casino_trainer.games.roulette.numbers import WHEELS, colour_of, inside_bets, kind_of, pockets
from casino_trainer.games.roulette.quizzes import Conversions
from casino_trainer.training.dealing.referee import Referee
from casino_trainer.training.drills.diagnosis import diagnose

GAME = find_house_game("roulette")
RULES = rules_for(GAME)
TABLES = {"double-zero": 2, "single-zero": 1}
GRID = [[3 * row + column for column in (1, 2, 3)] for row in range(12)]
REDS = (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)


def naive_layout(zeros):
    """Each bet's numbers, read off a drawing of the layout. It shares no code with the game."""
    inside = []
    for high, wide in ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (2, 3)):
        for top in range(13 - high):
            for left in range(4 - wide):
                inside.append([n for row in GRID[top : top + high] for n in row[left : left + wide]])
    at_zero = ["0 0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3", "0 00 0-00 0-1 0-2 00-2 00-3 0-1-2 0-00-2 00-2-3 0-00-1-2-3"]
    layout = {"-".join(map(str, numbers)): numbers for numbers in inside}
    layout |= {bet: bet.split("-") for bet in at_zero[zeros - 1].split()}
    layout |= {"red": REDS, "black": [n for n in range(1, 37) if n not in REDS]}
    layout |= {"odd": range(1, 37, 2), "even": range(2, 37, 2), "low": range(1, 19), "high": range(19, 37)}
    for n in range(3):
        layout |= {f"dozen{n + 1}": range(12 * n + 1, 12 * n + 13), f"column{n + 1}": [row[n] for row in GRID]}
    return {bet: [str(number) for number in numbers] for bet, numbers in layout.items()}


def settled(number, bets, table="double-zero"):
    return batch.settle({"game": "roulette", "paytable": table, "number": number, "bets": bets})


def spun(number, *bets, chip=5_00, rules=RULES):
    shuffler = GAME.shuffler(rules, Chance(0), numbers=[1 + pockets(2).index(number)])
    return GAME.start({"bets": list(bets), "chips": [chip] * len(bets)}, shuffler, rules)


def halving(table):
    return replace(table, rules={**table.rules, "zero_takes_half": True})


@pytest.mark.parametrize(("table", "zeros"), TABLES.items())
def test_a_naive_settlement_agrees_on_random_spins(table, zeros):
    chance, layout = Chance(table), naive_layout(zeros)
    assert {bet for bet in layout if bet[0].isdigit()} == set(inside_bets(zeros))
    for number in [*map(str, range(37)), *["00"] * (zeros - 1)] * 4:
        winners = [bet for bet in layout if number in layout[bet]]
        bets = {bet: 1 + chance.below(20_000) for bet in (*winners, *chance.sample(layout, 20))}
        due = {bet: stake * (36 // len(layout[bet]) - 1 if bet in winners else -1) for bet, stake in bets.items()}
        answer = settled(number, bets, table)
        assert (answer["bets"], answer["net"]) == (due, sum(due.values()))


@pytest.mark.parametrize(("table", "zeros"), TABLES.items())
def test_the_published_edges_come_out(cli, table, zeros):
    bets = json.loads(cli("analyze", "roulette", "--paytable", table, "--json").stdout)["bets"]
    outside = [bet for bet in naive_layout(zeros) if not bet[0].isdigit()]
    due = dict.fromkeys(
        ("straight", "split", "street", "corner", "six_line", *outside), Fraction(-zeros, 36 + zeros)
    )
    due |= {"top_line": Fraction(-3, 38)} if zeros == 2 else {}
    assert {bet: Fraction(each["return"]) for bet, each in bets.items()} == due
    assert all(sum(Fraction(each["probability"]) for each in bet["outcomes"]) == 1 for bet in bets.values())


@pytest.mark.parametrize(("table", "edge"), [("double-zero", Fraction(1, 38)), ("single-zero", Fraction(1, 74))])
def test_a_zero_that_takes_half_halves_the_edge_of_even_money_bets_alone(table, edge):
    analysis = analyze(GAME, halving(rules_for(GAME, table).pays))
    assert (analysis["red"].house_edge, analysis["dozen1"].house_edge) == (edge, 2 * edge)


@pytest.mark.parametrize("table", TABLES)
def test_a_simulation_agrees_with_the_analysis(table):
    pays = rules_for(GAME, table).pays
    result = simulate(GAME, pays, 8000, 1, 10_00, Chance(table))
    assert abs(result.mean - analyze(GAME, pays)["red"].expected) < 3 * result.standard_error < 0.04


@pytest.mark.parametrize("zeros", WHEELS)
def test_a_wheel_has_each_number_once_in_alternating_colours_and_every_pocket_comes_up(zeros):
    wheel, rules = pockets(zeros), rules_for(GAME, next(name for name in TABLES if TABLES[name] == zeros))
    assert sorted(wheel) == sorted([*map(str, range(37)), *["00"] * (zeros - 1)])
    assert all(colour_of(number) != colour_of(wheel[place - 1]) for place, number in enumerate(wheel))
    series = Series(GAME, rules, Chance(zeros))
    assert {series.start({"bets": [{"red": 5_00}]}).position(0).facts["number"] for _ in range(400)} == set(wheel)


@pytest.mark.parametrize(
    ("bets", "total"),
    [
        ("17-20 16-17-19-20", 25),
        ("17 16-17-19-20 13-14-16-17", 51),
        ("17 17-20 16-17", 69),
        ("17 17-20 16-17 14-17 17-18", 103),
    ],
)
def test_a_picture_is_paid_as_one_total(bets, total):
    (paid,) = spun("17", dict.fromkeys((*bets.split(), "5", "20"), 5_00)).as_paid(0).results
    assert (paid.wager.name, paid.net) == ("inside", total * 5_00)


@pytest.mark.parametrize(("number", "chips", "total"), [("17", 40, 392), ("16", 30, 294), ("33", 30, 294)])
def test_a_complete_pays_the_published_total(number, chips, total):
    complete = {bet: bet.count("-") + 1 for bet in inside_bets(2) if number in bet.split("-")}
    assert sum(complete.values()) == chips
    assert pictures.total_of(pictures.winning_chips(complete, number), RULES.pays) == total


@pytest.mark.parametrize(
    ("paid", "kind", "words"),
    [
        (86 * 5, "chip_missed", "corner 16-17-19-20"),
        ((94 + 17) * 5, "losing_chip_paid", "split 20-21"),
        ((94 + 5) * 5, "winning_chips_added", "stay on the layout"),
        ((94 + 3) * 5, "place_misread", "corner 16-17-19-20 as a street"),
        ((94 + 10) * 5, "multiple_wrong", "3 × 17 is 51"),
        (94, "chips_not_money", "$5 each"),
        (94 * 25, "chip_value_misread", "$25 a chip"),
    ],
)
def test_a_wrong_total_is_traced_to_the_chip_or_multiple_that_explains_it(paid, kind, words):
    round_ = spun("17", {"17": 5_00, "17-20": 15_00, "16-17-19-20": 5_00, "20-21": 5_00})
    (mistake,) = diagnose(GAME, round_.position(0), RULES, {}, {"inside": paid * 100}).mistakes
    assert mistake.kind == kind
    assert words in mistake.text


def test_the_dealer_marks_clears_pays_the_outside_from_the_far_end_and_then_the_inside():
    round_ = spun("17", {"17": 5_00, "dozen2": 5_00, "red": 5_00}, {"column2": 5_00, "17-20": 5_00, "3": 5_00})
    duties = (step.act for step in procedure(round_) if step.duty)
    done = [
        act.task.name if isinstance(act, acts.Chore) else (act.seat, act.bet)
        for act in duties
        if isinstance(act, acts.Chore | acts.SettleBet)
    ]
    assert done == [
        *("spin", "mark", "sweep", "outside", (1, "column2"), (0, "dozen2")),
        *("inside", (1, "inside"), (0, "inside"), "lift"),
    ]


def test_a_chip_that_is_added_to_the_winning_number_must_be_seen_before_the_inside_is_paid():
    round_ = spun("17", {"17": 5_00, "3": 5_00})
    referee = Referee(GAME, round_, stage(GAME, round_, "capped_bet", Chance(0)))
    assert "Straight 17 has grown" in referee.finding.rule
    assert [type(step.act) for step in referee.steps[-4:-1]] == [acts.CallFloor, acts.Announce, acts.SettleBet]


def test_a_colour_keeps_its_value_from_spin_to_spin_and_no_place_is_overcrowded():
    chance, values = Chance(1), set()
    series = Series(GAME, RULES, chance)
    for _ in range(30):
        round_ = series.start(GAME.stakes(6, RULES, chance))
        series.finish(round_)
        stakes = round_.table.stakes
        values.add(tuple(stakes["chips"]))
        inside = [{bet: own[bet] for bet in own if bet[0].isdigit()} for own in stakes["bets"]]
        assert max(Counter(bet for own in inside for bet in own).values()) <= 2
        for own, value in zip(inside, stakes["chips"], strict=True):
            assert not any(amount % value for amount in own.values())
            assert not own or sum(own.values()) >= RULES.house.table_minimum
            assert max(own.values(), default=0) <= RULES.house.table_maximum
    assert len(values) == 1


@pytest.mark.parametrize("table", TABLES)
def test_every_inside_chip_lies_on_the_boxes_that_it_covers(table):
    printing = GAME.printing(rules_for(GAME, table).pays)
    boxes = {area.label: area.rect for area in printing.areas if area.shape == "oval"}
    for place in (place for place in printing.places if place.group):
        x, y = place.rect.middle
        touched = {n for n, box in boxes.items() if 0 <= x - box.x <= box.width and 0 <= y - box.y <= box.height}
        numbers = set(place.name.split("-"))
        on_the_edge = y == min(box.y for box in boxes.values())
        assert touched <= numbers if on_the_edge else touched == numbers, place.name
        assert not on_the_edge or kind_of(place.name) not in ("straight", "split")


def test_the_crib_has_the_five_tables_up_to_a_stack():
    assert GAME.crib(RULES.pays)[-1] == ["20", "700", "340", "220", "160", "100"]


def test_a_total_is_turned_into_value_chips_and_colour():
    detail = {
        "number": "17",
        "chips": {"17": 1, "17-20": 4, "16-17-19-20": 4},
        "value": 5_00,
        "cash": 500_00,
        "topic": "part_in_value_chips",
    }
    assert [ask.right for ask in Conversions().problem(RULES, detail).asks] == [1, 15]


@pytest.mark.parametrize(
    ("number", "bets", "table", "cause"),
    [
        ("37", {"red": 500}, "double-zero", "number must be"),
        (None, {"red": 500}, "double-zero", "number must be"),
        ("00", {"red": 500}, "single-zero", "not '00'"),
        ("5", {"3-4": 500}, "double-zero", "no place for a chip on '3-4'"),
        ("5", {"0-00-1-2-3": 500}, "single-zero", "no place"),
        ("5", {"redd": 500}, "double-zero", "Did you mean 'red'"),
        ("5", {"5-8": 500, "8-5": 500}, "double-zero", "given twice"),
        ("5", {"red": -1}, "double-zero", "'red' bet"),
        ("5", {}, "double-zero", "bets must give"),
    ],
)
def test_a_spin_that_could_not_happen_is_refused_with_its_cause(number, bets, table, cause):
    with pytest.raises(InputError, match=cause):
        settled(number, bets, table)


def test_settle_takes_a_spin_as_options(cli):
    told = cli("settle", "roulette", "--number", "17", "--bet", "20-17=5", "--bet", "red=10").stdout
    assert told.startswith("17, black, odd. Net +$75.")
