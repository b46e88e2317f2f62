from tests.support.council import open_council
from tests.support.scenario import scenario


async def test_play_opens_a_private_council(host, table):
    council = await open_council(host, scenario("1  R . .", R="red: city 3000 + 100 warrior"), table.user("Ana"))
    assert council.ephemeral
    assert "4000 BC" in council.text
