"""The fuzzer. A seed makes a case: one valid input to one game, a little damaged.

The input must be refused with a FrogaiError, or else survive being drawn, searched and played out.

    python -m tests.fuzz --minutes 20     cases for that long, with the seed of each fault
    python -m tests.fuzz --case SEED      one case again, with its input
"""
