import gc
import sys

gc.disable()  # until it serves: a solo player is waiting, and imports leave nothing to collect

from uno_server.cli import main  # noqa: E402

sys.exit(main())
