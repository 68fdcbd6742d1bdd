"""`python -m scorekeeper` is `uno`."""

import sys

from .cli import main

sys.exit(main())
