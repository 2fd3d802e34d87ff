"""All SSH connections together: how many may wait, and how many may stay."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator

import asyncssh

from uno_protocol.refusals import Code, Refusal
from uno_server.network.gate import Gate
from uno_server.network.ssh.guest import Guest
from uno_server.network.ssh.login import Login
from uno_server.network.ssh.terminal import ACCEPTED_VARIABLES
from uno_server.network.ssh.wire import Wire

MOST_WAITING = 200  # connected, and not yet in the game
MOST_WAITING_PER_ADDRESS = 40
KEEPALIVE_SECONDS = 5  # three go unanswered, as with the protocol's own 20 s of silence


class Door:
    def __init__(
        self,
        gate: Gate,
        host_key: asyncssh.SSHKey,
        allowed: asyncssh.SSHAuthorizedKeys | None,
        max_guests: int,
    ) -> None:
        self.gate = gate
        self.allowed = allowed
        self.max_guests = max_guests
        self.waiting: set[Wire] = set()
        self._guests: dict[bytes, Guest] = {}
        self._visits: set[asyncio.Task[None]] = set()
        self._options = asyncssh.SSHServerConnectionOptions(
            server_host_keys=[host_key],
            server_version="uno",
            kex_algs="-diffie-hellman*",  # the large groups would hold up the loop
            compression_algs=None,
            gss_host=None,
            x509_trusted_certs=None,
            host_based_auth=False,
            password_auth=False,
            max_auth_tries=20,  # an agent may offer many keys before a listed one
            login_timeout=0,  # the wire's deadline covers it
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=3,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=ACCEPTED_VARIABLES,
            line_editor=False,
            encoding=None,
            window=64 * 1024,
        )

    @contextlib.asynccontextmanager
    async def open(self, listener: socket.socket) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: Wire(self), sock=listener, backlog=MOST_WAITING)
        try:
            yield
        finally:
            server.close()
            for guest in self._guests.values():
                guest.send_away("stopping")
            await asyncio.gather(*self._visits)

    def new_connection(self, login: Login) -> asyncssh.SSHServerConnection:
        options = asyncssh.SSHServerConnectionOptions(self._options, server_factory=lambda: login)
        return asyncssh.SSHServerConnection(asyncio.get_running_loop(), options)

    def let_wait(self, wire: Wire) -> None:
        origin = wire.arrival.origin  # none for loopback, which has no limits of its own
        neighbours = sum(other.arrival.origin is origin for other in self.waiting)
        if len(self.waiting) >= MOST_WAITING:
            refusal = Refusal(Code.SERVER_FULL, limit=MOST_WAITING)
        elif origin and neighbours >= MOST_WAITING_PER_ADDRESS:
            refusal = Refusal(Code.TOO_MANY_CONNECTIONS, limit=MOST_WAITING_PER_ADDRESS)
        else:
            self.waiting.add(wire)
            return
        wire.arrival.leave()
        raise refusal

    def has_room_for(self, guest: Guest) -> bool:
        """A dropped guest is not kept out by their own dead connection."""
        return len(self._guests) < self.max_guests or guest.identity.player in self._guests

    def let_in(self, guest: Guest) -> None:
        player = guest.identity.player
        if older := self._guests.get(player):
            older.send_away("replaced")
        self._guests[player] = guest

        def gone(visit: asyncio.Task[None]) -> None:
            self._visits.discard(visit)
            if self._guests.get(player) is guest:
                del self._guests[player]

        visit = asyncio.create_task(guest.visit())
        self._visits.add(visit)
        visit.add_done_callback(gone)
