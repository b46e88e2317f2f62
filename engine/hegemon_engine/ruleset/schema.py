"""A whole ruleset. A system is on when the ruleset has its section."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from hegemon_engine.ruleset.buildings import ActionRules, Building, BuyingRules, Item, SpaceRules, Wonder
from hegemon_engine.ruleset.cities import (
    TRADE,
    CityRules,
    Focus,
    GrowthRules,
    HealthRules,
    InfrastructureRules,
    Job,
    MoodRules,
    PollutionRules,
    RevoltRules,
    ToolRules,
)
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.incidents import ChanceRules, Fortune, Incident
from hegemon_engine.ruleset.kits import Armour, Gear, Headgear, KitRules, Mount, Preset, Shield, Weapon
from hegemon_engine.ruleset.land import Biome, Improvement, MapRules, Special, Terrain
from hegemon_engine.ruleset.loyalty import Culture, FreeCityRules, LoyaltyRules, NobleRules, QuestRules, Wish
from hegemon_engine.ruleset.maps import DrawnMap, Landmass
from hegemon_engine.ruleset.mods import Mod
from hegemon_engine.ruleset.nations import (
    Breakthrough,
    Calendar,
    Civilization,
    Contest,
    Government,
    LatecomerRules,
    Length,
    ScoreRules,
    Start,
    Technology,
)
from hegemon_engine.ruleset.soldiers import (
    CaptiveRules,
    CommanderRules,
    MilitiaRules,
    RefitRules,
    SupplyRules,
    Tier,
)
from hegemon_engine.ruleset.statecraft import AgeRules, Ambition, DealRules, ReputationRules, SpyRules, SubjectRules
from hegemon_engine.ruleset.warfare import (
    BarbarianRules,
    BattleRules,
    DiplomacyRules,
    DuelRules,
    MovementRules,
    RazingRules,
    Role,
    SiegeRules,
    Troop,
)


class Ruleset(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, dict=True, eq=False):
    """Tables keep the order of their files, and a map's layers refer to entries by position."""

    name: str
    summary: str
    extends: str = ""
    """The bundled ruleset that a host has changed to make this one."""
    stocks: tuple[str, ...]
    """The resources kept in the national store."""
    lengths: tuple[Length, ...]
    """The pace, by the number of turns."""
    calendar: Calendar
    start: Start
    score: ScoreRules
    contest: Contest = Contest()
    latecomers: LatecomerRules | None = None
    effects: tuple[Effect, ...] = ()
    """What holds for every nation from the start."""

    map: MapRules
    terrains: dict[str, Terrain]
    specials: dict[str, Special] = {}
    """Natural resources."""
    improvements: dict[str, Improvement] = {}
    biomes: dict[str, Biome] = {}
    """Without any, no land can be generated, and games are played on drawn maps."""
    maps: dict[str, DrawnMap] = {}
    landmasses: dict[str, Landmass] = {}

    cities: CityRules
    growth: GrowthRules
    jobs: dict[str, Job] = {}
    focuses: dict[str, Focus]
    buildings: dict[str, Building]
    wonders: dict[str, Wonder] = {}
    buying: BuyingRules | None = None
    actions: ActionRules | None = None
    infrastructure: InfrastructureRules | None = None
    mood: MoodRules | None = None
    health: HealthRules | None = None
    revolt: RevoltRules | None = None
    tools: ToolRules | None = None
    pollution: PollutionRules | None = None

    civilizations: dict[str, Civilization]
    eras: dict[str, str] = {}
    """Their names, earliest first."""
    technologies: dict[str, Technology] = {}
    breakthroughs: dict[str, Breakthrough] = {}
    governments: dict[str, Government] = {}
    space: SpaceRules | None = None

    troops: dict[str, Troop]
    movement: MovementRules
    battle: BattleRules
    diplomacy: DiplomacyRules
    barbarians: BarbarianRules | None = None
    roles: dict[str, Role] = {}
    duel: DuelRules | None = None
    siege: SiegeRules | None = None
    razing: RazingRules | None = None
    supply: SupplyRules | None = None
    refit: RefitRules | None = None
    tiers: tuple[Tier, ...] = ()
    """Lowest first."""
    militia: MilitiaRules | None = None
    captives: CaptiveRules | None = None
    commanders: CommanderRules | None = None
    fortifications: dict[str, Building] = {}
    """What commanders build, lowest first. They are paid for at once, and never queued."""

    kits: KitRules | None = None
    weapons: dict[str, Weapon] = {}
    armours: dict[str, Armour] = {}
    headgear: dict[str, Headgear] = {}
    shields: dict[str, Shield] = {}
    mounts: dict[str, Mount] = {}
    presets: dict[str, Preset] = {}

    cultures: dict[str, Culture] = {}
    free_cities: FreeCityRules | None = None
    loyalty: LoyaltyRules | None = None
    nobles: NobleRules | None = None
    wishes: dict[str, Wish] = {}
    quests: QuestRules | None = None

    deals: DealRules | None = None
    reputation: ReputationRules | None = None
    spies: SpyRules | None = None
    subjects: SubjectRules | None = None
    ages: AgeRules | None = None
    ambitions: dict[str, Ambition] = {}

    chance: ChanceRules | None = None
    incidents: dict[str, Incident] = {}
    """Random events. A ruleset that extends another may call them `events`."""
    fortunes: dict[str, Fortune] = {}

    mods: tuple[Mod, ...] = ()
    """In the order in which they are called. They come from `with_mods`, never from TOML."""

    @cached_property
    def mod_titles(self) -> dict[str, str]:
        return {mod.name: mod.title for mod in self.mods}

    @cached_property
    def nation_counts(self) -> range:
        """How many nations a game may have."""
        fewest, most = self.contest.nations
        return range(fewest, min(most, len(self.civilizations)) + 1)

    @cached_property
    def playable(self) -> dict[str, Civilization]:
        """The civilizations that players are offered."""
        return {key: each for key, each in self.civilizations.items() if not each.culture}

    @cached_property
    def gear(self) -> dict[str, Mapping[str, Gear]]:
        """The table for each part of a kit."""
        return {
            "weapon": self.weapons,
            "armour": self.armours,
            "headgear": self.headgear,
            "shield": self.shields,
            "mount": self.mounts,
        }

    @cached_property
    def structures(self) -> dict[str, Building]:
        """Buildings, wonders and fortifications: whatever stands in a city once built."""
        return {**self.buildings, **self.wonders, **self.fortifications}

    @cached_property
    def items(self) -> dict[str, Item]:
        """Everything that a city may queue. No two share a key."""
        return {**self.troops, **self.buildings, **self.wonders, **(self.space.parts if self.space else {})}

    @cached_property
    def technologies_with_effects(self) -> frozenset[str]:
        return frozenset(key for key, technology in self.technologies.items() if technology.effects)

    @cached_property
    def nationwide_structures(self) -> frozenset[str]:
        return frozenset(key for key, built in self.structures.items() if any(e.nationwide for e in built.effects))

    @cached_property
    def defences(self) -> frozenset[str]:
        """The structures that help whoever holds their city."""
        return frozenset(
            key for key, built in self.structures.items() if any(e.stat is Stat.DEFENCE for e in built.effects)
        )

    @cached_property
    def trades(self) -> bool:
        """Whether there is trade to split by rates."""
        return any(TRADE in terrain.yields for terrain in self.terrain_list)

    @cached_property
    def terrain_keys(self) -> tuple[str, ...]:
        return tuple(self.terrains)

    @cached_property
    def terrain_list(self) -> tuple[Terrain, ...]:
        return tuple(self.terrains.values())

    @cached_property
    def special_list(self) -> tuple[Special, ...]:
        return tuple(self.specials.values())

    @cached_property
    def improvement_bits(self) -> dict[str, int]:
        """The bit of each lasting improvement in a map's `works` layer."""
        lasting = (key for key, improvement in self.improvements.items() if improvement.lasting)
        return {key: 1 << position for position, key in enumerate(lasting)}
