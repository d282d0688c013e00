"""The games and pay tables that a log holds, to offer as filters."""

from typing import NamedTuple

from casino_trainer.games import all_games
from casino_trainer.log.roster import Roster
from casino_trainer.log.selection import Filter, Selection


class LoggedTable(NamedTuple):
    game: str
    name: str
    digest: str


def paytables(log: Roster) -> list[LoggedTable]:
    """A table that was edited under one name is several tables, and their names then show their digests."""
    named = log.rows(
        "SELECT json_extract(data, '$.paytable.game'), min(json_extract(data, '$.paytable.name')), paytable"
        " FROM rules WHERE paytable != '' AND json_valid(data) GROUP BY paytable"
    )
    labels = [row[:2] for row in named]
    return sorted(
        LoggedTable(game, f"{name} ({digest[:6]})" if labels.count((game, name)) > 1 else name, digest)
        for game, name, digest in named
    )


def paytable_names(log: Roster) -> dict[str, str]:
    return {table.digest: table.name for table in paytables(log)}


def choices(log: Roster, trainee_id: str | None = None) -> tuple[list[str], list[LoggedTable]]:
    """The games and tables of one trainee's answers, or of everyone's, which need not be read to tell."""
    if trainee_id is None:
        used = {word for (word,) in log.rows("SELECT word FROM words")}
    else:
        answers = Selection(log, Filter(trainee=trainee_id))
        used = {*answers.values("game"), *answers.values("paytable")}
    games = [game.id for game in all_games() if game.id in used]
    return games, [table for table in paytables(log) if table.digest in used]
