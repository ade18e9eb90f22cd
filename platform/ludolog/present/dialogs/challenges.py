"""Shares a match as a challenge, takes one up, and races one's own runs."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ludolog.api import LudologError
from ludolog.base.words import joined
from ludolog.engine.dealing import Deal, numbered_deal
from ludolog.host import challenges, same_deal
from ludolog.matches.playback import Playback
from ludolog.present import models as m
from ludolog.present.captions import run_of
from ludolog.present.dialogs.new_game import begin, offered
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.secrets import withheld

_LONGEST_QR = 600
"""Characters. More make the dots too small for a camera."""
_SHOWN = 20


def share_action(app: Navigator, match_id: str) -> m.Action | None:
    """Return "Share" for a match that makes a challenge."""
    match = app.host.library.find(match_id)
    rules = app.host.catalog.games.get(match.header.game)
    if rules is None or challenges.why_not(rules, match.header.options) or withheld(app, [match]):
        return None

    def share() -> None:
        def offer(opened: Playback) -> None:
            app.open(_ShareDialog(app, opened))

        app.work("Making the code", lambda progress: app.host.open(match_id), offer, here=True)

    return m.Action("share", "Share", share, "share-variant-outline", "soft")


class _ShareDialog(Presenter):
    revealing = True

    def __init__(self, app: Navigator, match: Playback) -> None:
        self._app, self._match = app, match
        self._challenge = challenges.of_match(match, with_result=True)
        self._with_result = True

    def model(self) -> m.Dialog:
        challenge = self._challenge if self._with_result else evolve(self._challenge, ghost=None)
        code = challenge.code
        link = challenges.link(self._app.address, code)
        copies = [
            m.Action(
                f"copy/{what}",
                f"Copy the {what}",
                partial(self._copy, what, text),
                style="soft" if link and what == "code" else "primary",
            )
            for what, text in (("code", code), ("link", link))
            if text
        ]
        picture = m.QrCode("Challenge", link or code) if len(link or code) <= _LONGEST_QR else None
        body = m.Section([picture, m.Section([*self._words(code, link)])], flow="grid", cell=240)
        return m.Dialog("Challenge a friend", [body], copies, width=600)

    def _words(self, code: str, link: str) -> Iterator[m.Part]:
        match, ghost = self._match, self._challenge.ghost
        deal = "" if match.deal_number is None else f"Deal {match.deal_number}"
        yield m.Paragraph(joined(match.header.title, match.header.label, deal), "strong")
        if ghost:
            on = self._with_result
            flip = partial(setattr, self, "_with_result", not on)
            yield m.Action(
                "result", "With my result", flip, style="switch", on=on, note=run_of(ghost)
            )
        how = "opens the link" if link else "gives the code to Paste, on Home"
        yield m.Paragraph(f"Your friend {how}. It holds none of your moves.", "note")
        yield m.Paragraph(f"{code[:_SHOWN]}… ({len(code):,} characters)", "note")

    def _copy(self, what: str, text: str) -> None:
        self._app.device.copy(text)
        self._app.toast(f"Copied the {what}.")


def offer_challenge(app: Navigator, text: str) -> None:
    """Say what a code holds, so that the clock starts only when the player is ready."""
    challenge = challenges.read(text)
    try:
        rules = app.host.rules(challenge.game)
    except LudologError as error:
        raise LudologError(f"This challenge is for a game that is missing.\n\n{error}") from error

    def offer(dealt: Deal) -> None:
        run = [f"{run_of(dealt.ghost)} You play against that run."] if dealt.ghost else []
        later = m.Action("cancel", "Not now", style="outline")
        play = m.Action("play", "Play", partial(begin, app, dealt))
        app.ask("A challenge", [joined(rules.info.title, dealt.label), *run], later, play)

    app.work("Reading the challenge", partial(challenge.dealt, rules), offer)


def race_again(app: Navigator, match_id: str) -> None:
    """Play a finished match's puzzle against its run."""
    match = app.host.open(match_id)
    begin(app, evolve(same_deal(match, "restart"), ghost=challenges.ghost_of(match)))


def race_anew(app: Navigator, match_id: str) -> None:
    """Play a new puzzle of a finished match's kind against its run."""

    def dealt(result: Deal) -> None:
        begin(app, evolve(result, ghost=challenges.ghost_of(match)))

    match = app.host.open(match_id)
    job = partial(numbered_deal, match.rules, offered(match.rules, match.header.options))
    app.work(f"Setting up {match.rules.info.title}", job, dealt)
