"""People who may be in the log twice, as when someone typed their name before the class list came."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from casino_trainer.log.employee_ids import is_placeholder
from casino_trainer.log.roster import Roster, Trainee


class Twins(NamedTuple):
    typed: Trainee  # has no employee ID
    listed: Trainee  # whose name and ID both would have, once joined


def possible_twins(log: Roster) -> list[Twins]:
    """Pairs for a person to judge: every word of a name with no ID is in another's name. Nothing is joined."""
    people = log.trainees()
    words = {person: _words(person.name) for person in people}
    with_word: defaultdict[str, set[Trainee]] = defaultdict(set)
    for person in people:
        for word in words[person]:
            with_word[word].add(person)
    declined, found = _declined(log), []
    for typed in people:
        if not is_placeholder(typed.employee_id) or not words[typed]:
            continue
        for listed in sorted(set.intersection(*(with_word[word] for word in words[typed])), key=lambda t: t[1:]):
            has_id = not is_placeholder(listed.employee_id)
            if (has_id or (words[listed] == words[typed] and listed.id < typed.id)) and not declined & {
                (typed.id, listed.id)
            }:
                found.append(Twins(typed, listed))
    return found


def keep_apart(log: Roster, twins: Twins) -> None:
    """They are two people, and are not offered again."""
    with log.writing():
        log.set_setting("not_twins", sorted({*_declined(log), (twins.typed.id, twins.listed.id)}))


def _declined(log: Roster) -> set[tuple[str, str]]:
    """By each person's present ID, which a merge may have changed."""
    people = log.people()
    pairs = log.setting("not_twins") or ()
    return {(people[one].id, people[other].id) for one, other in pairs if one in people and other in people}


def _words(name: str) -> frozenset[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in "'’")
    return frozenset(re.findall(r"\w+", plain))
