import sys

from uno_arena.cli import main

sys.exit(main())
