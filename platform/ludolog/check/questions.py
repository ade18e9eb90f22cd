"""What an `Ask` must be like: each of its controls is an answer that the game takes."""

from attrs import evolve

from ludolog.api import Ask, Frame, Game, IllegalMove, Reaction
from ludolog.check import legibility, scenes
from ludolog.check.foresight import glimpse
from ludolog.check.typed import mistyped
from ludolog.check.watched import Watched
from ludolog.matches.match import Match
from ludolog.present import answers

_CHECK = "questions"


def check_question(rules: Watched, question: Ask, match: Match, frame: Frame) -> list[Reaction]:
    """Try each answer to a question, and return what comes of those that the game takes."""
    rules.needs_version_2(["Ask"])
    if wrong := list(mistyped(question)):
        raise rules.fault(wrong[0][1])
    for kind, text in scenes.control_flaws(question.controls):
        rules.note(_CHECK, kind, text)
    rules.legible([question.question, *legibility.texts_of_controls(question.controls)])
    name = f"The question {question.question!r:.60}"
    controls = [control for control in question.controls if control.enabled]
    if not controls:
        rules.note(_CHECK, "empty", f"{name} has no control that is enabled. Give it one.")
    state, view, replies = match.state(match.cursor), match.view(frame.seat), []
    for control in question.controls:
        rules.reached.offer("choice", control.key)
    for control in controls:
        rules.reached.use("choice", control.key)
        try:
            reaction, after = answers.press(rules, view, frame, control), state
            for move in reaction.moves if reaction else ():
                after = rules.call(Game.apply, after, frame.seat, move)
        except IllegalMove as error:
            text = f"{name} offers {control.key!r}, which is refused: {str(error).rstrip('.')}."
            rules.note(_CHECK, "refused", f"{text} Leave it out, or disable it.")
            continue
        if reaction is None:
            text = f"{name} offers {control.key!r}, which does nothing."
            rules.note(_CHECK, "idle", f"{text} Give it a move, or answer its Press in interact().")
            continue
        ui = frame.ui if reaction.ui is None else reaction.ui
        glimpse(rules, match, evolve(frame, ui=ui), reaction.moves)
        replies.append(reaction)
    return replies
