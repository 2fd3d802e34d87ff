import sys

from uno_server.cli import main

sys.exit(main())
