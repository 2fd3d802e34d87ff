"""The server's rooms and standings, and a tournament's ranking, as lines."""

from collections.abc import Iterator

from uno_client.text import settings
from uno_client.text.i18n import _
from uno_client.text.joining import heading, listed, numbered_line
from uno_client.text.safe import safe
from uno_client.text.scores import ranked, rankings
from uno_client.text.tournaments import heat_line
from uno_protocol.messages import Lobby, Standings
from uno_protocol.tournaments import Tournament, points_text


def lobby_lines(lobby: Lobby) -> Iterator[str]:
    if not lobby.rooms:
        yield _('There are no rooms yet. Type "create" to make one.')
    for room in lobby.rooms:
        # The tag would say "Tournament" or "Locked", which the sentence says in other words.
        redundant = room.tournament or room.locked
        tag = settings.phase_label(room.phase) if redundant else settings.listing_tag(room)
        facts = [tag, settings.listing_summary(room)]
        sentence = _("Room {room}: {facts}. {count} of {seats} seats: {names}.")
        if room.tournament:
            sentence = _("Tournament {room}: {facts}. Players: {count}.")
        yield sentence.format(
            room=safe(room.room),
            facts=listed([*facts, _("locked")] if room.locked else facts),
            count=settings.listed_players(room),
            seats=room.max_players,
            names=listed(map(safe, room.names)),
        )
    if lobby.pages > 1:
        sentence = _('Page {page} of {pages}. Type "rooms 2" for page 2.')
        yield sentence.format(page=lobby.page + 1, pages=lobby.pages)


def standings_lines(standings: Standings) -> Iterator[str]:
    if not (standings.people or standings.bots):
        yield _("No game has been finished here yet.")
    for ranking in rankings(standings):
        yield heading(ranking.title)
        for row in ranking.rows:
            line = _("{name}: won {wins} of {games}, points: {points}.").format(
                name=safe(row.name), wins=row.wins, games=row.games, points=row.points
            )
            yield ranked(row, line)
    if standings.pages > 1:
        sentence = _('Page {page} of {pages}. Type "standings 2" for page 2.')
        yield sentence.format(page=standings.page + 1, pages=standings.pages)
    if standings.recent:
        yield heading(_("Latest games"))
    for game in standings.recent:
        yield _("{preset}: {winners} won. Players: {names}.").format(
            preset=settings.preset_title(game.preset),
            winners=listed(map(safe, game.winners)) or _("A bot"),
            names=listed(map(safe, game.names)),
        )


def ranking_lines(cup: Tournament, last_rank: int | None = None) -> Iterator[str]:
    """The ranking. With `last_rank`, only down to that rank, and the reader's own row."""
    if not cup.heat:
        yield _("No heat has been played yet.")
        return
    yield heading(heat_line(cup))
    for each in cup.ranking:
        if last_rank is None or each.rank <= last_rank or each is cup.own:
            line = _("{name}: {points} pts, rounds won {rounds}.").format(
                name=safe(each.name), points=points_text(each.points), rounds=each.rounds
            )
            yield numbered_line(each.rank, line)
