"""Frames over a real socket, with nothing of uno_client between."""

import asyncio
import contextlib
import ssl

from uno_protocol.codec import decode_message, encode
from uno_protocol.framing import HEADER
from uno_protocol.keys import fingerprint
from uno_protocol.requests import Hello


def any_key():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class RawClient:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @property
    def fingerprint(self):
        return fingerprint(self.writer.get_extra_info("ssl_object").getpeercert(binary_form=True))

    async def next(self):
        (length,) = HEADER.unpack(await self.reader.readexactly(HEADER.size))
        return decode_message(await self.reader.readexactly(length))

    async def ask(self, request):
        """The first message that follows."""
        self.writer.write(encode(request))
        return await self.next()

    async def hello(self, token=None):
        return await self.ask(Hello([1], "mei", token))


@contextlib.asynccontextmanager
async def raw_client(address, tls=None):
    reader, writer = await asyncio.open_connection(*address, ssl=tls)
    with contextlib.closing(writer):
        yield RawClient(reader, writer)
