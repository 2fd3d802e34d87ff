"""Bytes between a guest's channel and their client. A full buffer holds up only its sender."""

import asyncio

import asyncssh

from uno_server.network.ssh.client import GuestProcess

_HELD_BYTES = 256 * 1024


class Relay:
    """Nothing passes until `open`: a client that is still starting could show a traceback."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.held = b""  # output that the guest has not been shown
        self.output_ended = asyncio.Event()
        self._channel = channel
        self._client: GuestProcess | None = None
        self._open = False
        self._blockers: set[object] = set()
        self._keys = b""
        self._keys_ended = False

    def attach(self, client: GuestProcess) -> None:
        self._client = client
        self._review_output()

    def open(self) -> None:
        self._open = True
        held, self.held = self.held, b""
        self.show(held)
        self._review_output()
        self._pass_keys()

    def detach(self) -> None:
        """Shows the last output of a client that has exited, and closes its descriptors."""
        if self._client:
            while self._pass_output():
                pass
            self._client.close()
            self._client = None

    def show(self, output: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(output)

    def block(self, blocker: object, *, blocked: bool) -> None:
        (self._blockers.add if blocked else self._blockers.discard)(blocker)
        self._review_output()

    def type(self, keys: bytes) -> None:
        self._keys += keys
        self._pass_keys()

    def end_keys(self) -> None:
        self._keys_ended = True
        self._pass_keys()

    def _review_output(self) -> None:
        if self._client:
            stuck = self._blockers or len(self.held) > _HELD_BYTES or self.output_ended.is_set()
            self._client.on_output(None if stuck else self._pass_output)

    def _pass_output(self) -> bool:
        assert self._client
        output = self._client.read()
        if output is None:
            self.output_ended.set()
            self._review_output()
        elif self._open:
            self.show(output)
        else:
            self.held += output
            self._review_output()
        return bool(output)

    def _pass_keys(self) -> None:
        if self._client and self._open:
            self._keys = self._keys[self._client.write(self._keys) :]
            self._client.on_room_for_keys(self._pass_keys if self._keys else None)
            if self._keys_ended and not self._keys:
                self._client.end_keys()
        if self._keys:
            self._channel.pause_reading()
        elif not self._channel.is_closing():
            self._channel.resume_reading()
