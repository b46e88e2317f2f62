"""Which pieces of gear go together."""

from hegemon_engine.ruleset.kits import NONE, Kit
from hegemon_engine.ruleset.schema import Ruleset


def misfit(rules: Ruleset, kit: Kit) -> str:
    """Why the parts of a whole kit cannot be borne together; empty if they can."""
    weapon, shield = rules.weapons[kit.weapon], rules.shields[kit.shield]
    if kit.shield != NONE and weapon.grip == "two hands":
        return f"{weapon.name} takes both hands, so it cannot be borne with a shield. Drop the shield, or the weapon."
    if kit.shield != NONE and weapon.grip == "pike" and not shield.formation:
        return f"{weapon.name} takes both hands. Only a formation shield, strapped to the arm, goes with it."
    if kit.mount != NONE and (weapon.grip == "pike" or shield.formation):
        return f"{weapon.name if weapon.grip == 'pike' else shield.name} is for a line on foot. Drop it, or the mount."
    return ""
