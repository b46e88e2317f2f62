"""The files of a campaign: tried out, used and removed by its host until the start, and open to everybody."""

from typing import NamedTuple

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.lobby.option_changes import CHANGED_MEANWHILE, Fit, fit, rearrange
from hegemon_bot.campaigns.lobby.options import options_of
from hegemon_bot.campaigns.modding.assembly import Recipe, Trial
from hegemon_bot.campaigns.modding.file_checker import FileChecker, files_of
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import uploads
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.uploads import Upload
from hegemon_engine.ruleset.schema import Ruleset


class Stock(NamedTuple):
    """Packed rules, and what they were made from. With no campaign, they are those on a person's shelf."""

    campaign: Campaign | None
    packed: bytes
    recipe: Recipe

    @property
    def rules(self) -> Ruleset:
        return jobs.rules_in(self.packed)

    def file(self, slot: str, mark: str) -> Upload:
        if not (file := self.recipe.file(slot)) or file.mark != mark:
            raise CampaignError("That file has been removed or replaced since, so nothing was changed.")
        return file


def require_open(campaign: Campaign, host: Person) -> None:
    guards.require_host(campaign, host)
    guards.require_unfinished(campaign)
    if campaign.phase is not Phase.LOBBY:
        raise CampaignError(f"{campaign.name} has started, so its rules, map and mods can no longer change.")


class Uploads:
    def __init__(self, ledger: Ledger, archive: Archive, file_checker: FileChecker) -> None:
        self._ledger = ledger
        self._archive = archive
        self._file_checker = file_checker

    async def stock(self, campaign_id: int) -> Stock:
        campaign = await self._ledger.get(campaign_id)
        packed = await self._archive.packed_rules(campaign)
        options = options_of(campaign, rules := jobs.rules_in(packed))
        async with self._ledger.database.read() as connection:
            files = await files_of(connection, campaign, rules)
        return Stock(campaign, packed, Recipe(options.ruleset, options.off, files))

    async def try_out(self, campaign_id: int, host: Person, filename: str, data: bytes) -> tuple[Trial, Fit]:
        """The campaign stays as it is. With the file comes what using it would do to the lobby."""
        _, stock = await self._open(campaign_id, host)
        trial = await self._file_checker.try_out(host.id, stock.recipe, filename, data)
        campaign, stock = await self._open(campaign_id, host)
        fitted = fit(campaign, stock.rules, {}, jobs.rules_in(trial.rules))
        await self._file_checker.set_aside(host.id, trial.file)
        return trial, fitted

    async def use(self, campaign_id: int, host: Person, mark: str) -> None:
        """The file that they last tried out."""
        campaign, stock = await self._open(campaign_id, host)
        file = await self._file_checker.take_up(host.id, mark)
        await self._remake(campaign, host, stock, stock.recipe.having(file), file.slot)

    async def remove(self, campaign_id: int, host: Person, slot: str, mark: str) -> None:
        campaign, stock = await self._open(campaign_id, host)
        await self._remake(campaign, host, stock, stock.recipe.lacking(stock.file(slot, mark).slot), slot)

    async def _open(self, campaign_id: int, host: Person) -> tuple[Campaign, Stock]:
        stock = await self.stock(campaign_id)
        assert stock.campaign
        require_open(stock.campaign, host)
        return stock.campaign, stock

    async def _remake(self, campaign: Campaign, host: Person, stock: Stock, recipe: Recipe, slot: str) -> None:
        rules = jobs.rules_in(await self._file_checker.assemble(host.id, recipe))
        async with self._ledger.changing(campaign.id) as change:
            require_open(change.campaign, host)
            if change.campaign.ruleset != campaign.ruleset:
                raise CampaignError(CHANGED_MEANWHILE)
            await uploads.put(change.connection, recipe.files, campaign_id=campaign.id)
            if recipe.file(slot):
                await uploads.put_trial(change.connection, host.id, None)
            await rearrange(change, host, stock.rules, {}, rules)
