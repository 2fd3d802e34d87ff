"""A script that sets a guest's signals, limits and terminal, and then execs its arguments.

The server cannot do this between fork and exec: it has threads, and a full fork would stall it.
"""

import contextlib
import os
import signal
import sys

_MOST_MEMORY = 256 * 1024 * 1024  # several times what a client needs, whatever its guest sends

if __name__ == "__main__" and sys.platform != "win32":
    import fcntl
    import resource
    import termios

    signal.signal(signal.SIGQUIT, signal.SIG_IGN)  # Ctrl-\ would write a core file on the host
    for number in (signal.SIGHUP, signal.SIGINT):  # `nohup` and `&` leave these ignored
        signal.signal(number, signal.SIG_DFL)
    with contextlib.suppress(ValueError, OSError):  # macOS, or a lower limit is in force
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    os.nice(5)  # a crowd of clients starting must not slow the server
    if os.isatty(0):
        # As its controlling terminal, the pty tells it of resizing, and of the server's death.
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    os.execv(sys.argv[1], sys.argv[1:])
