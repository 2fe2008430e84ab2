import yaml

from bot.ops.settings import Settings
from tests.faults.processes import ROOT


def test_the_compose_file_gives_each_shard_to_one_process_on_one_postgres():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    bots = [
        Settings(_env_file=None, **{name.lower(): value for name, value in service["environment"].items()})
        for service in services.values()
        if "build" in service
    ]
    assert all(bot.uses_postgres and bot.recess_db == bots[0].recess_db for bot in bots)
    assert {bot.recess_discord_shard_count for bot in bots} == {2}
    assert sorted(shard for bot in bots for shard in bot.recess_discord_shard_ids) == [0, 1]


def test_with_the_room_on_in_the_shared_settings_only_one_process_runs_it():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"].values()
    # A service's own environment overrides its env_file.
    rooms = [service["environment"].get("RECESS_WEB", "on") for service in services if "build" in service]
    assert [Settings(_env_file=None, recess_web=room).recess_web for room in rooms] == [True, False]
