"""Faults that the person running the server has to hear of."""

from uno_protocol.child import FailureKind


class CannotStart(Exception):
    """The remedy may name the server's options, so a parent process is told only the problem."""

    def __init__(self, problem: str, remedy: str, kind: FailureKind = "other") -> None:
        super().__init__(f"{problem}: {remedy}.")
        self.problem = problem
        self.kind: FailureKind = kind
