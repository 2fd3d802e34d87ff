"""The door as the child process of `uno-server --web`."""

import asyncio
import contextlib
import errno
import logging
import sys

from uno_client.web.door import serving
from uno_protocol.child import Failed, Listening, Report, WebSettings, read_web_settings, to_line
from uno_protocol.listening import listen


def _report(report: Report) -> None:
    sys.stdout.buffer.write(to_line(report))
    sys.stdout.flush()


async def _serve(settings: WebSettings) -> int:
    try:
        listener = listen(settings.bind, settings.port)
    except OSError as error:
        _report(Failed("port_busy" if error.errno == errno.EADDRINUSE else "other", str(error)))
        return 1
    with listener:
        async with serving(listener, settings):
            _report(listening := Listening(listener.getsockname()[1]))
            # In a thread, as Windows' loop cannot wait for stdin. It closes when the server ends.
            with contextlib.suppress(OSError):
                while await asyncio.to_thread(sys.stdin.buffer.readline):
                    _report(listening)  # the server asks whether the door is still running
    return 0


def main() -> int:
    logging.basicConfig(format="%(message)s")
    try:
        settings = read_web_settings(sys.stdin.buffer.readline())
    except ValueError:
        sys.exit("The web door is started by `uno-server --web`.")
    return asyncio.run(_serve(settings))


if __name__ == "__main__":
    sys.exit(main())
