"""Letting a guest in with no question asked. asyncssh refuses whatever is not allowed here."""

import functools
import unicodedata
from collections.abc import Callable
from random import SystemRandom

import asyncssh

from uno_protocol.refusals import Refusal
from uno_server.network.ssh import identity
from uno_server.network.ssh.connection import SshConnection
from uno_server.network.ssh.guest import SshGuest

# asyncssh holds a user name to SASLprep, with no option not to. That refuses emoji, and Hebrew or
# Arabic beside a digit or our code. Here the name is only a label, which `split_login` cleans.
vars(asyncssh.connection)["saslprep"] = functools.partial(unicodedata.normalize, "NFKC")

_BAD_CODE = "That is not a return code: check the part after +, or leave it out to start afresh."
_NOT_LISTED = "This server admits only listed keys: send the host your public key."


class Login(asyncssh.SSHServer):
    """ssh tries its keys, and then keyboard-interactive, which here asks nothing."""

    _ssh: asyncssh.SSHServerConnection

    def __init__(
        self,
        connection: SshConnection,
        allowed: asyncssh.SSHAuthorizedKeys | None,
        new_guest: Callable[[identity.Identity], SshGuest],
    ) -> None:
        self._connection = connection
        self._allowed = allowed
        self._new_guest = new_guest
        # Each attempt overwrites the claim, and only one that succeeds makes it an identity: to
        # show someone's public key and then get in another way proves nothing.
        self._claim: identity.Identity | None = None
        self._identity: identity.Identity | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn

    def begin_auth(self, username: str) -> bool:
        """Whether more than the user name is needed."""
        name, code = identity.split_login(username)
        if code is None or self._allowed:
            return True
        try:
            self._connection.count_guess()
        except Refusal as refusal:
            self._turn_away(str(refusal))
            return True
        if not identity.is_code(code):
            self._turn_away(_BAD_CODE)
            return True
        self._claim = identity.by_code(name, code)
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh asks this before it checks the signature, and often there is none."""
        self._claim = identity.by_key(identity.split_login(username)[0], key.public_data)
        address = self._connection.address
        return not self._allowed or self._allowed.validate(key, address, address) is not None

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        if self._allowed:
            self._turn_away(_NOT_LISTED)
            return False
        name = identity.split_login(username)[0]
        self._claim = identity.by_code(name, identity.new_code(SystemRandom()))
        return True

    def auth_completed(self) -> None:
        self._identity = self._claim

    def session_requested(self) -> SshGuest | bool:
        """Allows one visit, so that a connection never costs more than one process."""
        who, self._identity = self._identity, None
        return self._new_guest(who) if who else False

    def _turn_away(self, why: str) -> None:
        self._ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, why)
