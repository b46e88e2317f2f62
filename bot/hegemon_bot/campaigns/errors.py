"""What a person can be refused. Each message is plain text that names the cause and the way out."""


class CampaignError(Exception):
    """A front end shows the message, escaped, to whoever asked. Nothing was changed."""


class NotSeatedError(CampaignError):
    """The person plays no nation there."""


class TurnPassedError(CampaignError):
    """The act was meant for a turn that is over."""

    def __init__(self, turn: int) -> None:
        super().__init__(
            f"That was for an earlier turn, so nothing was changed. It is now turn {turn}: /play shows it."
        )


class SealedError(CampaignError):
    def __init__(self, turn: int) -> None:
        super().__init__(f"Turn {turn} is being resolved, so nothing was changed. In a moment /play shows the next.")


class ScheduleError(CampaignError):
    """The message shows an example."""
