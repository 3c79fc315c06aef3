"""Raiding Vaults."""

import pytest

from tests.games.cosmic_frog.scenes import AETHER, RULEBOOK_VAULT, WHITE, Frog, out, scene


def raider(dimension, red=None):
    table = scene(red=red or Frog(AETHER), green=out(dimension), vaults={1: RULEBOOK_VAULT})
    return table.play("card red")


def hauls(table):
    """Return every sequence of slots that the raider can take from."""
    found = {()}
    for move in table.moves("take"):
        found |= {(int(move.split()[1]), *rest) for rest in hauls(table.copy().play(move))}
    return found


def test_the_rulebooks_raid_for_three_points_has_fifteen_hauls():
    highland_first = {(first, *then) for first in (3, 8) for then in [(), (2,), (4,), (5,)]}
    locked_into_a_stack = {(slot,) * tiles for slot in (2, 4, 5) for tiles in (1, 2)}
    found = hauls(raider(3).play("raid green 3; roll 4"))
    assert found == {()} | highland_first | locked_into_a_stack
    assert len(found) == 15


def test_loot_goes_to_the_gullet_and_brings_the_owner_back_by_tiles_not_points():
    table = raider(3).play("raid green 3; roll 4; take 3; take 4")
    assert (table.red.gullet, table.green.at) == ("meadow/forest", 1)
    assert table.vault(1)[4] == "forest/meadow"
    assert 3 not in table.vault(1)


def test_the_owner_comes_back_only_once_the_raid_ends():
    table = raider(3).play("raid green 3; roll 4; take 3")
    assert table.green.at == 3
    assert table.play("pass").green.at == 2


def test_the_target_is_at_most_the_owners_dimension():
    assert raider(2).moves("raid") == {"raid green 1", "raid green 2"}


def test_a_vault_is_locked_while_its_owner_is_in_play():
    table = scene(red=Frog(AETHER), green=Frog(AETHER), vaults={1: RULEBOOK_VAULT})
    assert "raid" not in table.play("card red").verbs()


def test_nobody_raids_from_the_shard():
    assert "raid" not in raider(2, Frog("5,0")).verbs()


@pytest.mark.parametrize(("target", "roll"), [(3, 3), (1, 0), (5, max(WHITE))])
def test_a_roll_that_does_not_exceed_the_target_fails_without_penalty(target, roll):
    table = raider(5).play(f"raid green {target}; roll {roll}").until("action")
    assert (table.red.oomph, table.red.gullet, table.green.at) == (6, "", 5)
    assert table.vault(1) == RULEBOOK_VAULT


def test_a_second_raid_is_not_locked_into_the_first_ones_slot():
    table = raider(5).play("raid green 1; roll 2; take 2; raid green 1; roll 2")
    assert table.moves("take") == {"take 4", "take 5"}


def test_an_owner_that_returns_in_mid_turn_locks_its_vault():
    table = raider(1).play("raid green 1; roll 2; take 2; draw blink").until("action", "red")
    assert table.green == Frog(AETHER, hides="blink")
    assert "attack green" in table.moves()
    assert "raid" not in table.verbs()
