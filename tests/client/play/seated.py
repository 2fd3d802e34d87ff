"""A player of a `World`, with the controls and the log that a front end would have."""

from tests.support.world import Client
from uno_client.net.state import State
from uno_client.play.controls import Controls
from uno_client.play.news import News


class _Heard(State):
    listeners = ()

    def absorb(self, message, now):
        super().absorb(message, now)
        for listener in self.listeners:
            listener(message)


class Seated(Client):
    """Its requests wait in `sent` until `flush`, as they would on the line."""

    def __init__(self, world, name, token=None):
        super().__init__(world, name, token=token)
        self.state, self.sent = _Heard(online=True), []
        self.controls = Controls(self.state, self._queue, world.clock.time)
        self.news = News(self.state, world.clock.time)
        self.state.listeners = (self.news.hear, self.controls.hear)
        self.connect()

    def _queue(self, request):
        self.sent.append(request)
        return True

    def flush(self):
        sent, self.sent = self.sent, []
        for request in sent:
            self.send(request)
        return sent

    def log(self):
        return [line.text for line in self.news.log()]
