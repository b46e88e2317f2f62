"""Each person's shelf: the ruleset, map and mods that they keep for solo games. A game takes a copy as it starts."""

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.options import Options, base_of
from hegemon_bot.campaigns.lobby.uploads import Stock
from hegemon_bot.campaigns.modding.assembly import Recipe, Trial
from hegemon_bot.campaigns.modding.file_checker import FileChecker
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import uploads
from hegemon_bot.storage.database import Database
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.encoding import pack


class SoloUploads:
    def __init__(self, database: Database, file_checker: FileChecker) -> None:
        self._database = database
        self._file_checker = file_checker

    async def stock(self, user_id: int) -> Stock:
        async with self._database.read() as connection:
            packed, files = await uploads.shelf(connection, user_id), await uploads.held(connection, user_id=user_id)
        packed = packed or pack(load_ruleset(Options().ruleset))
        return Stock(None, packed, Recipe(base_of(jobs.rules_in(packed)), files=files))

    async def try_out(self, user_id: int, filename: str, data: bytes) -> Trial:
        trial = await self._file_checker.try_out(user_id, (await self.stock(user_id)).recipe, filename, data)
        await self._file_checker.set_aside(user_id, trial.file)
        return trial

    async def use(self, user_id: int, mark: str) -> None:
        """The file that they last tried out."""
        file, stock = await self._file_checker.take_up(user_id, mark), await self.stock(user_id)
        await self._remake(user_id, stock, stock.recipe.having(file), used=True)

    async def remove(self, user_id: int, slot: str, mark: str) -> None:
        stock = await self.stock(user_id)
        await self._remake(user_id, stock, stock.recipe.lacking(stock.file(slot, mark).slot))

    async def rest_on(self, user_id: int, base: str) -> None:
        """Chooses the bundled ruleset under their map and mods."""
        stock = await self.stock(user_id)
        await self._remake(user_id, stock, stock.recipe._replace(base=base))

    async def _remake(self, user_id: int, stock: Stock, recipe: Recipe, *, used: bool = False) -> None:
        packed = await self._file_checker.assemble(user_id, recipe)
        async with self._database.write(user_id) as connection:
            if await uploads.held(connection, user_id=user_id) != stock.recipe.files:
                raise CampaignError("Your files changed meanwhile, so nothing was done. /mods shows them.")
            await uploads.put(connection, recipe.files, user_id=user_id)
            await uploads.put_shelf(connection, user_id, packed)
            if used:
                await uploads.put_trial(connection, user_id, None)
