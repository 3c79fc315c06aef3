"""The first edition of frogai's rules had faults. It is kept only to replay its own records.

A state's bytes mean the same in both editions, so a game can pass to today's rules at any moment.
"""

from frogai.v1.cosmic_frog_pb2 import CosmicFrogOptions, CosmicFrogSetup

FIRST, TODAYS = 1, 2
# The first edition wrote all of these in every setup, and none of the options that came after it.
_FIRST_OPTIONS = {
    field.name
    for field in CosmicFrogOptions.DESCRIPTOR.fields
    if field.number <= CosmicFrogOptions.ASK_BYSTANDERS_FIELD_NUMBER and not field.is_repeated
}


def mark_old_rules(setup: CosmicFrogSetup) -> None:
    """Names the edition of a setup that was stored with moves before editions had names."""
    given = {field.name for field, _ in setup.options.ListFields() if not field.is_repeated}
    if given == _FIRST_OPTIONS:
        setup.options.edition = FIRST


def adopt_todays_rules(setup: CosmicFrogSetup) -> None:
    setup.options.edition = TODAYS
