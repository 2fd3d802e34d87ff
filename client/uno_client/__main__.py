import sys

from uno_client.cli import main

sys.exit(main())
