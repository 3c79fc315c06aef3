"""What each ability card says, under the components in force."""

import functools

from frogai._model.game import Game
from frogai._model.settings import settings_of
from frogai.games.cosmic_frog.cards import read_faces
from frogai.games.cosmic_frog.picture.names import DICE, POWERS
from frogai.v1.cosmic_frog_pb2 import CosmicFrogComponents
from frogai.v1.search_pb2 import Setting

_POWERS = {
    "none": "No power.",
    "blink": "Before each action on the Shard, step to a free hex beside you, {price}.",
    "send": "Disgorge without leaving the Shard, {price}.",
    "toll": "Attacking you costs {n} more Oomph.",
    "combat_reroll": "Reroll one of your combat dice, {price}, as often as you like.",
    "raid_reroll": "Reroll a failed raid, {price}, as often as you like.",
    "aether_reward": "Regain {n} Oomph when you win a combat in the Aether.",
    "plunder": "An extra harvest or raid costs {n} less Oomph.",
    "steadfast": "Take {n} less knockback.",
    "brace": "Take one knockback less or one more, {price} each time.",
    "smash": "Destroy the top tile of the free hex that you move to, {price}.",
    "possess": "Take one action as another frog, using up to {n} of its Oomph, {price}.",
    "punch": "Destroy every tile of your hex and fall into the Aether, {price}.",
    "flux_feed": "Regain {n} Oomph when Aether Flux comes to you.",
    "swap": "End your turn by swapping cards with another frog, {price}.",
    "mimic": "Roll your opponent's colour of die for one combat, {price}.",
    "repeat": "An extra action of the same kind as your first costs {n} less Oomph.",
    "evade": "Overpowering an attack on you costs {n} more Oomph.",
    "eat_barrens": "Harvest a bare Barren and fall into the Aether, {price}.",
    "consume": "Lose a Barren from your gullet to regain {n} Oomph.",
    "spit": "In the Aether, lose a Barren from your gullet to cause a Splinter Strike, {price}.",
    "shard_siphon": "On the Shard, regain {n} Oomph as your turn begins.",
    "flow": "Move to any free hex of the same Domain as yours, {price}.",
    "defer": "Set your action card aside to use after a later turn, up to {n} at a time.",
    "drain": "Once between your turns, take up to {n} Oomph from another frog.",
    "nullify": "A frog that you attack has its card turned face down.",
    "combat_bonus": "Add {n} to your combat rolls.",
    "combat_reward": "Regain {n} Oomph when you win a combat.",
    "reach": "Harvest the top Land of a hex beside you, {price}.",
    "pick": "Choose each tile that you steal from a gullet.",
}


def dice_of(face: CosmicFrogComponents.Face) -> dict[str, str]:
    """The colour of its die for each contest."""
    dice = {"Shard": face.shard_die, "Aether": face.aether_die, "raid": face.raid_die}
    return {contest: DICE[die] for contest, die in dice.items()}


@functools.lru_cache(maxsize=16)
def texts(game: Game) -> dict[str, str]:
    setup = game.setup
    settings = settings_of(game.name).describe(setup, "components")
    guessed = [s.key for s in settings if s.provenance == Setting.PROVENANCE_ASSUMED]
    numbers = read_faces(setup.components.abilities, corrected=True)
    cards = {}
    for ability, (field, face) in enumerate(setup.components.abilities.ListFields(), 1):
        dice = ", ".join(f"{contest} {die}" for contest, die in dice_of(face).items())
        lines = [field.name.title(), f"Dice: {dice}."]
        amounts, prices = numbers[ability]["powers"], numbers[ability]["prices"]
        lines += [_power(p.name, amounts[p.name], prices[p.name]) for p in face.powers]
        if any(f".{field.name}." in key for key in guessed):
            lines.append("Some of this is frogai's guess: check it against your card.")
        cards[lines[0]] = "\n".join(lines)
    return cards


def _power(name: int, amount: int, price: int) -> str:
    text = _POWERS[POWERS[name]]
    if price > 0 and "{price}" not in text:
        text += f" Each use costs {price} Oomph."
    return text.format(n=amount, price=f"for {price} Oomph" if price else "for free")
