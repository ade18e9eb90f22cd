"""What the player has chosen for a game, from match to match. It lives in the settings."""

from typing import Any

from ludolog.api import Option, Options
from ludolog.base.settings import SettingsFile
from ludolog.engine.options import resolve, unaided
from ludolog.engine.rules import Rules
from ludolog.host import Host, photos


def preferred(settings: SettingsFile, rules: Rules, *, helping: bool = True) -> dict[str, Any]:
    """Return each preference's value. Without `helping`, those that are help take the default."""
    declared, kept = rules.info.preferences, settings.values.preferences.get(rules.info.id, {})
    offered = {o.key: kept[o.key] for o in declared if kept.get(o.key) in o.choices}
    values = resolve(declared, offered)
    return values if helping else resolve(declared, unaided(declared, values))


def set_to_photo(rules: Rules, values: Options) -> list[Option]:
    """Return the preferences that these values set to the player's photo."""
    return [it for it in rules.info.preferences if it.photo and values[it.key] == it.photo]


def for_frames(host: Host, rules: Rules, *, helping: bool, photo: bool = True) -> dict[str, Any]:
    """Return the preferences as a game gets them: with the `Photo`, or else the default for it."""
    values = preferred(host.settings, rules, helping=helping)
    for option in set_to_photo(rules, values):
        values[option.key] = (photo and photos.current(host)) or option.default
    return values


def prefer(settings: SettingsFile, rules: Rules, changes: Options) -> None:
    """Save some preferences, which may be given as texts, or raise `BadOption`."""
    kept = settings.values.preferences
    own = dict(kept.get(rules.info.id, {}))
    values = resolve(rules.info.preferences, {**preferred(settings, rules), **changes})
    own.update({key: values[key] for key in changes})
    settings.change(preferences={**kept, rules.info.id: own})
