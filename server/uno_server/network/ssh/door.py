"""The door's keys, and all its guests together: how many may stay, and seeing them off."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator
from pathlib import Path

import asyncssh

from uno_protocol.listening import accepting
from uno_protocol.refusals import N_, Refusal
from uno_server import CannotStart
from uno_server.network.server_key import read_or_make
from uno_server.network.sessions import Sessions
from uno_server.network.ssh.connection import SshConnection
from uno_server.network.ssh.guest import SshGuest
from uno_server.network.ssh.login import Login
from uno_server.network.ssh.terminal import ACCEPTED_VARIABLES
from uno_server.storage.file import SSH_HOST_KEY

KEEPALIVE_SECONDS = 5  # three go unanswered, as with the protocol's own 20 s of silence
_FULL = N_("This server takes {limit} SSH guests and is full. Try later, or use uno-client.")
_BUSY = N_("Too many logins from your address: the limit is {limit} a minute.")
_REPLACED = N_("You have logged in from somewhere else with the same key or code.")
_STOPPED = N_("The server has stopped. Every move that you saw is saved.")
_CLOSED = N_("The host has closed the SSH door.")


class SshDoor:
    def __init__(
        self,
        sessions: Sessions,
        host_key: asyncssh.SSHKey,
        allowed: asyncssh.SSHAuthorizedKeys | None,
        max_guests: int,
    ) -> None:
        self.waiting: set[SshConnection] = set()
        self._sessions = sessions
        self._allowed = allowed
        self._max_guests = max_guests
        self._guests: dict[bytes, SshGuest] = {}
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
            login_timeout=0,  # the connection's own deadline covers it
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
        try:
            async with accepting(listener, self._connection_from):
                yield
        finally:
            for connection in list(self.waiting):
                connection.abort()
            why = _STOPPED if self._sessions.stopped else _CLOSED
            for guest in self._guests.values():
                guest.send_away(why)
            await asyncio.gather(*self._visits)

    def _connection_from(self, address: str) -> SshConnection:
        return SshConnection(address, self._sessions.admission, self.waiting, self._start_ssh)

    def _start_ssh(self, connection: SshConnection) -> asyncssh.SSHServerConnection:
        login = Login(
            connection,
            self._allowed,
            lambda identity: SshGuest(connection, identity, self._sessions, self._let_in),
        )
        options = asyncssh.SSHServerConnectionOptions(self._options, server_factory=lambda: login)
        return asyncssh.SSHServerConnection(asyncio.get_running_loop(), options)

    def _let_in(self, guest: SshGuest) -> None:
        player = guest.identity.player
        older = self._guests.get(player)  # a dropped guest's dead connection does not keep them out
        if not older and len(self._guests) >= self._max_guests:
            guest.turn_away(_FULL, limit=self._max_guests)
            return
        try:
            guest.connection.begin_visit()
        except Refusal as refusal:
            guest.turn_away(_BUSY, limit=refusal.values["limit"])
            return
        if older:
            older.send_away(_REPLACED)
        self._guests[player] = guest

        def gone(visit: asyncio.Task[None]) -> None:
            self._visits.discard(visit)
            if self._guests.get(player) is guest:
                del self._guests[player]

        visit = asyncio.create_task(guest.visit())
        self._visits.add(visit)
        visit.add_done_callback(gone)


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Reads the key, or makes it. It is kept, since ssh takes a changed key for an attack."""
    path = folder / SSH_HOST_KEY
    try:
        return asyncssh.import_private_key(read_or_make(path, _new_key))
    except ValueError:
        remedy = "restore a backup, or delete it to have a new host key made"
        raise CannotStart(f"{path} is damaged", remedy, "damaged") from None


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.import_authorized_keys(path.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise CannotStart(
            f"Cannot read {path} ({error.strerror})", "check --ssh-authorized-keys"
        ) from None
    except ValueError as error:
        raise CannotStart(
            f"Cannot use {path} ({error})", "give --ssh-authorized-keys public keys, one a line"
        ) from None
