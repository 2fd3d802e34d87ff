"""A door inside the test's own loop, in front of a real server or of a scripted one."""

import asyncio
import contextlib

from uno_client.web.door import serving
from uno_protocol import limits
from uno_protocol.child import WebSettings
from uno_protocol.codec import decode_request, encode
from uno_protocol.framing import FrameReader
from uno_protocol.listening import accepting, listen
from uno_protocol.messages import Done, Pong, Refused, Welcome
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Hello
from uno_server.network.web_door import PhoneConnection


class _Unintroduced(WebSettings, frozen=True):
    """For a server's public port, which takes plain frames with no introduction."""

    def introduction(self, guest_address):
        return b""


@contextlib.asynccontextmanager
async def _door(settings):
    with listen("127.0.0.1", 0) as listener:
        async with serving(listener, settings):
            yield listener.getsockname()[1]


def door_to(server, server_id="ab"):
    """Gives its port."""
    return _door(_Unintroduced(None, 0, server_id, server.port, ""))


@contextlib.asynccontextmanager
async def door_before(sessions):
    """For a server in the test's own loop. Gives its port."""
    with listen("127.0.0.1", 0) as private:
        settings = WebSettings(None, 0, "ab", private.getsockname()[1], "secret")
        async with (
            accepting(private, lambda _: PhoneConnection(sessions, "secret")),
            _door(settings) as port,
        ):
            yield port


class Stage:
    """Greets everyone with the messages of `scene`, and says yes to every request."""

    def __init__(self):
        self.scene, self.requests, self.addresses, self._writers = [], [], [], set()

    def tell(self, *messages):
        for writer in self._writers:
            writer.write(b"".join(map(encode, messages)))

    def hang_up(self):
        for writer in self._writers:
            writer.close()

    @property
    def guests(self):
        return len(self._writers)

    async def attend(self, reader, writer):
        self.addresses.append((await reader.readline()).decode().split()[1])
        self._writers.add(writer)
        frames = FrameReader(limits.REQUEST_BYTES)
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while chunk := await reader.read(4096):
                for frame in frames.feed(chunk):
                    writer.write(b"".join(map(encode, self._answer(frame))))
        self._writers.discard(writer)

    def _answer(self, frame):
        try:
            self.requests.append(request := decode_request(frame))
        except Refusal as refusal:
            return [Refused.of(refusal)]
        said = [Welcome(1, "t"), *self.scene] if isinstance(request, Hello) else []
        return [*said, Pong() if request.ref is None else Done(request.ref)]


@contextlib.asynccontextmanager
async def staged_door(**tls):
    """Gives the `Stage`, with the door's `port`."""
    stage = Stage()
    async with await asyncio.start_server(stage.attend, "127.0.0.1", 0) as server:
        game_port = server.sockets[0].getsockname()[1]
        async with _door(WebSettings(None, 0, "ab", game_port, "secret", **tls)) as stage.port:
            yield stage
            stage.hang_up()
