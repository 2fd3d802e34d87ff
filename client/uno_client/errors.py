"""What can go wrong on the client's side. A server refuses with `uno_protocol.refusals.Refusal`.

ClientError
    BadAddress         what was typed is no address
    Unreachable        no connection could be made
    Disconnected       the line is down, or went down before the answer came
    LocalServerFailed  the server for a solo or hosted game did not start
        AlreadyServing     because another has its folder or its port
        DamagedSave        because its file is damaged
    DoorFailed         a hosted server's web or SSH door did not open
    InGame             going there would walk out on a running game
    NothingToContinue  there is no kept seat and no saved solo game
    TooManySavedRules
"""

from typing import Literal, TypeAlias

Cause: TypeAlias = Literal[
    "unknown_host",
    "refused",
    "no_route",
    "timeout",
    "not_uno",
    "not_tls",
    "certificate",
    "certificate_name",
    "certificate_date",
    "no_roots",
    "other_ca",
    "bad_ca",
    "other_server",
]


class ClientError(Exception):
    pass


class BadAddress(ClientError):
    def __init__(self, typed: str) -> None:
        super().__init__(f"{typed!r} is not a host, or a host and a port")
        self.typed = typed


class Unreachable(ClientError):
    def __init__(self, server: str, cause: Cause, detail: str = "") -> None:
        super().__init__(f"cannot reach {server}: {cause} {detail}".rstrip())
        self.server = server
        self.cause = cause
        self.detail = detail


class Disconnected(ClientError):
    pass


class LocalServerFailed(ClientError):
    """`str()` gives the server's own explanation."""


class AlreadyServing(LocalServerFailed):
    pass


class DamagedSave(LocalServerFailed):
    pass


class DoorFailed(ClientError):
    """`str()` gives the server's own explanation."""


class InGame(ClientError):
    pass


class NothingToContinue(ClientError):
    pass


class TooManySavedRules(ClientError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"at most {limit} sets of rules can be saved")
        self.limit = limit
