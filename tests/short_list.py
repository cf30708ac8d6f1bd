"""The command, with a short list of inputs and little time to shrink a run that never ends.

For tests of how a program is built, run and confined, which the rest of the list only repeats.
"""

import sys

from gridsiege.check import hunt, sweep
from gridsiege.cli import main

sweep.ROUNDS = sweep._ROUNDS_BEFORE_HEAVY = 1
sweep.ALLOWED_SECONDS.update(small=1.5, medium=0.5, large=0.3)
hunt._SHRINK_SECONDS_PAST_A_LIMIT = 1
sys.exit(main())
