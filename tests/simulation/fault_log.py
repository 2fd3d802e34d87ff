"""The server logs the exceptions that it survives, a failed check among them."""

import logging


class FaultLog(logging.Handler):
    """Listens inside `with`."""

    def __init__(self, logger="uno_server"):
        super().__init__(logging.ERROR)
        self._log = logging.getLogger(logger)
        self._faults = []

    def __enter__(self):
        self._log.addHandler(self)
        return self

    def __exit__(self, *_):
        self._log.removeHandler(self)

    def emit(self, record):
        if record.exc_info:
            self._faults.append(record.exc_info[1])
        elif "cannot save" not in record.msg:
            self._faults.append(AssertionError(record.getMessage()))

    def raise_first(self):
        if self._faults:
            raise self._faults[0]
