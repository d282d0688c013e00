"""A player's own decisions and sittings, read back to coach them."""

import json
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.engine.game import Action
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.rows import restore_deal
from casino_trainer.log.store import Log
from casino_trainer.training.drills.decision import PLAY, Decision
from casino_trainer.training.play.past_decisions import PastDecision

LATEST_DECISIONS, LATEST_SITTINGS = 2000, 200
_THEIRS = "trainee_id IN (SELECT id FROM trainees WHERE person = (SELECT person FROM trainees WHERE id = ?))"


class PastSitting(NamedTuple):
    id: str
    started_at: float
    game: str
    dealt: str
    hands: int
    decisions: int
    right: int
    cost: Fraction  # in cents


def past_decisions(log: Log, trainee_id: str, table_digest: str, only: str = "TRUE") -> list[PastDecision]:
    """The latest under this pay table, the oldest first."""
    query = f"""
        SELECT answers.id, at, round, detail, answer, right_answer, cost_millicents
        FROM sittings JOIN answers ON sitting_id = sittings.id
        WHERE {_THEIRS} AND mode = 'play' AND skill = ? AND paytable = ? AND ({only})
        ORDER BY turn DESC, number DESC, position DESC LIMIT ?"""
    found = []
    with log.reading():
        rows = log.rows(query, trainee_id, Decision.skill, table_digest, LATEST_DECISIONS)
        for answer_id, at, round_key, detail, given, best, cost in reversed(rows):
            with suppress(LogError):  # a damaged round is for `verify` to report, and hides no other
                decision = Decision(restore_deal(log, round_key), json.loads(detail))
                plays = (Action.from_data(json.loads(answer)[PLAY]) for answer in (given, best))
                found.append(PastDecision(answer_id, at, decision, next(plays), next(plays), Fraction(cost, 1000)))
    return found


def past_mistakes(log: Log, trainee_id: str, table_digest: str) -> list[PastDecision]:
    """With their replays."""
    return past_decisions(log, trainee_id, table_digest, "cost_millicents OR topic = 'replayed_mistake'")


def past_sittings(log: Log, trainee_id: str) -> list[PastSitting]:
    """The latest as a player, the newest first."""
    query = f"""
        SELECT sittings.id, started_at, game, min(topic),
            count(DISTINCT coalesce(json_extract(detail, '$.hand_id'), round)), count(*), sum(correct),
            sum(cost_millicents)
        FROM sittings JOIN answers ON sitting_id = sittings.id
        WHERE {_THEIRS} AND mode = 'play' GROUP BY number ORDER BY turn DESC, number DESC LIMIT ?"""
    rows = log.rows(query, trainee_id, LATEST_SITTINGS)
    return [PastSitting._make((*facts, Fraction(cost, 1000))) for *facts, cost in rows]
