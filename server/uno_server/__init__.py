"""The UNO server: the rules, rooms, bots, storage and the ways in."""

from uno_protocol.child import FailureKind


class CannotStart(Exception):
    """A fault that the person running the server has to put right.

    The remedy may name the server's options, so a parent process is told only the problem.
    """

    def __init__(self, problem: str, remedy: str, kind: FailureKind = "other") -> None:
        super().__init__(f"{problem}: {remedy}.")
        self.problem = problem
        self.kind: FailureKind = kind
