"""The names of hands and bets: as files and placards print them, and as people say them."""

import re
from collections.abc import Collection

from casino_trainer.core.money import PUSH, Odds, spell_odds

ALL_OTHER = "all_other"  # a placard's last row, for every hand that it has not listed
_LENGTHS = ("two", "three", "four", "five", "six", "seven")  # of a flush in High Card Flush
_SPOKEN = {
    **{f"{length}_card_flush": f"A {length}-card flush" for length in _LENGTHS},
    "jacks_or_better": "A pair of jacks or better",
    "tens_or_better": "A pair of tens or better",
    "queens_or_better": "A pair of queens or better",
    "pair_of_aces": "A pair of aces",
    "kings_or_less": "A pair below aces",
    "jacks_or_less": "A pair below queens",
    "four_aces": "A hand of four aces",
    "sixes_to_tens": "A pair of sixes to tens",
    "spade_mini_royal": "A mini royal in spades",
    "diamond_super_royal": "Nine to ace in diamonds",
    "super_royal": "Nine to ace in one suit",
    "natural_run_of_seven": "A seven-card straight flush with no joker",
    "joker_run_of_seven": "A seven-card straight flush with the joker",
    "royal_match": "A royal flush with a suited king and queen",
}
_WORDS = {
    "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight",
    "9": "nine", "10": "ten", "6s": "sixes", "10s": "tens", "js": "jacks", "qs": "queens", "pairs": "pair",
    "cards": "card", "higher": "better", "lower": "less", "through": "to", "thru": "to",
}  # fmt: skip
_FILLERS = frozenset({"a", "an", "the", "of", "bet", "wager", "pays", "hand", "hands"})
# What else a placard may call each line or section. A game's own name for a line always comes first.
_ALSO_CALLED = {
    "five_aces": ("five of a kind", "five aces with joker"),
    "natural_royal_flush": ("natural royal", "natural royal straight flush", "royal flush no joker"),
    "wild_royal_flush": ("wild royal", "royal flush with joker", "royal flush with jokers", "joker royal flush"),
    "royal_flush": ("royal", "royal straight flush"),
    "mini_royal": ("mini royal flush", "royal flush", "AKQ suited", "suited AKQ"),
    "spade_mini_royal": ("mini royal in spades", "mini royal spades", "AKQ spades", "AKQ in spades"),
    "diamond_super_royal": ("super royal in diamonds", "super royal diamonds", "six card super royal diamonds"),
    "super_royal": ("six card super royal", "six card royal", "six card royal flush", "other super royal"),
    "natural_run_of_seven": (
        "seven card straight flush",
        "natural seven card straight flush",
        "seven card straight flush no joker",
        "seven card straight flush w/o joker",
        "seven card straight flush without joker",
    ),
    "joker_run_of_seven": (
        "wild seven card straight flush",
        "seven card straight flush with joker",
        "seven card straight flush w/joker",
    ),
    "royal_match": ("royal flush plus royal match", "royal flush + royal match", "royal flush and royal match"),
    "four_of_a_kind": ("quads",),
    "full_house": ("boat",),
    "three_of_a_kind": ("trips", "triples"),
    "pair": ("one pair", "any pair"),
    "pair_or_less": ("one pair or less", "one pair", "pair"),
    "jacks_or_better": ("pair of jacks or better", "pair of jacks to aces"),
    "queens_or_better": ("pair of queens or better", "pair of queens to aces", "queens up"),
    "pair_of_aces": ("aces or better", "pair of aces or better", "aces up"),
    "four_aces": ("quad aces",),
    "tens_or_better": ("pair of tens or better", "pair of tens to aces"),
    "sixes_to_tens": ("pair of sixes to tens", "pair of sixes tens", "sixes tens"),
    "perfect_pair": ("suited pair",),
    "coloured_pair": ("colored pair", "same colour pair", "same color pair"),
    "mixed_pair": ("red black pair",),
    "suited_trips": ("suited three of a kind", "three of a kind suited"),
    "twenty_one_plus_three": ("21+3", "21 plus 3"),
    "blackjack": ("natural",),
    **{f"{n}_card_flush": (f"{n} card", f"{n} suited", n) for n in _LENGTHS},
    **{f"{n}_in_a_row": (f"{n} card straight flush", f"{n} card", n) for n in _LENGTHS},
    "flush_bonus": ("flush",),
    "straight_flush_bonus": ("straight flush",),
    "six_card": ("six card bonus",),
    "three_card_bonus": ("three card",),
    "five_card_bonus": ("five card", "one bonus", "dollar bonus", "one dollar bonus"),
    "progressive": ("jackpot", "progressive jackpot"),
    "envy": ("envy bonus",),
    "fortune": ("fortune bonus",),
    "pair_plus": ("pair plus bonus",),
    "trips": ("trips bonus", "trips plus"),
    ALL_OTHER: ("all others", "other", "others", "all else", "anything else", "any other", "everything else"),
}


def title(name: str) -> str:
    """A line, bet or topic for people: `two_pair` is `Two pair`."""
    return name.replace("twenty_one_plus_three", "21+3").replace("_", " ").capitalize()


def spoken(line: str) -> str:
    """A pay line as the subject of a sentence."""
    return _SPOKEN.get(line) or title(line)


def due_on(line: str, odds: Odds, bet: str) -> tuple[Odds, str]:
    """The odds of a line, with the reason that a dealer gives. `bet` is as it is called in a sentence."""
    if odds > 0:
        return odds, f"{spoken(line)} pays the {bet} {spell_odds(odds)}."
    return odds, f"{spoken(line)} {'pushes' if odds == PUSH else 'loses'} the {bet}."


def slug(text: str, joiner: str) -> str:
    return joiner.join(re.findall(r"[^\W_]+", text.casefold()))


def proper_name(written: str, known: Collection[str]) -> str | None:
    """Which of `known` is meant: `"3 of a Kind"` and `"Trips"` are both `three_of_a_kind`."""
    if (name := slug(written, "_")) in known:
        return name
    names = {_gist(other): name for name in known for other in _ALSO_CALLED.get(name, ())}
    return (names | {_gist(name): name for name in known}).get(_gist(written))


def _gist(name: str) -> str:
    words = slug(re.sub(r"['’]", "", name), " ").split()
    return "".join(_WORDS.get(word, word) for word in words if word not in _FILLERS)
