from ludolog.base.settings import Settings, SettingsFile
from ludolog.host import backup
from ludolog.plugins.discovery import Plugin

PERSONAL = {"player": "Zoë", "theme": "dark", "motion": False, "last_options": {"a": {"n": 1}}}
PERSONAL |= {"company": ("", "Bo"), "preferences": {"a": {"look": "loud"}}}


def saved(host):
    return SettingsFile(host.folders.settings).values


def test_a_new_device_takes_the_users_settings_and_keeps_its_own(homes):
    old = homes.new()
    old.settings.change(
        **PERSONAL, sound=False, scale=2.0, window=(900, 500), lock_size=True, folder="/x"
    )
    assert saved(homes.copy(old)) == Settings(**PERSONAL)


def test_a_choice_made_here_stays(homes):
    here, there = homes.new(), homes.new()
    there.settings.change(**PERSONAL | {"last_options": {"a": {"n": 1}, "b": {"n": 1}}})
    here.settings.change(player="Al", last_options={"a": {"n": 2}})
    path = homes.backup(there)
    assert backup.restore(here, path).text == "5 settings taken."
    assert (saved(here).player, saved(here).theme) == ("Al", "dark")
    assert saved(here).last_options == {"a": {"n": 2}, "b": {"n": 1}}
    assert backup.restore(here, path).settings == {}


def test_plugins_are_named_and_none_is_installed_or_switched_on(homes):
    here, there = homes.new(), homes.new()
    for name, owner in {"both": "both", "mine": "mine", "needed": "mine", "pip": ""}.items():
        there.catalog.plugins[name] = Plugin(name, "1", owner=owner)
    there.settings.change(disabled_plugins=("both", "pip"))
    here.catalog.plugins["both"] = Plugin("both", "1", owner="both")
    (here.folders.plugins / "both@1").mkdir(parents=True)
    here.settings.change(disabled_plugins=("mine",))
    assert backup.restore(here, homes.backup(there)).plugins == ("mine", "pip")
    assert saved(here).disabled_plugins == ("mine", "pip")
    assert [path.name for path in here.folders.plugins.iterdir()] == ["both@1"]
