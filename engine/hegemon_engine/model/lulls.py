"""The pause before each blow of a battle in rounds, when its player commands it by hand."""

from hegemon_engine.model.base import Record


class Aim(Record, frozen=True):
    """Whom the next blows might strike first."""

    role: str
    """Empty for nobody in particular."""
    soldiers: int
    toll: int
    """The thousandths of the enemy's rating that the blows would take, with even luck."""


class Footing(Record, frozen=True):
    """How one side stands."""

    rating: int
    lost: int
    morale: int
    """It gives way when `lost` reaches this. Both are percentages of the rating that it began with."""
    fell: tuple[int, ...]
    """Its soldiers who fell to the volley, and then in each round so far."""


class Lull(Record, frozen=True):
    round: int
    """The one to come. 0 is the volley."""
    aims: tuple[Aim, ...]
    """The best first."""
    ours: Footing
    theirs: Footing

    @property
    def may_withdraw(self) -> bool:
        """Not before the lines have met, so that nobody looses a volley for nothing."""
        return self.round > 1
