"""What practice and a loaded puzzle's grade add to the options and the scene."""

from functools import lru_cache

from ludolog.api import BadOption, Figure, Frame, Options, Scene, evolve
from ludolog_sudoku.grid import Grid
from ludolog_sudoku.lessons import task
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import Layout


def check_options(options: Options) -> None:
    if (options["size"], options["variant"]) != (9, "classic"):
        raise BadOption("Practice is on a classic 9×9 grid.")


def annotated(scene: Scene, state: State, frame: Frame) -> Scene:
    if state.drill:
        message = scene.message or (task(state.drill) if frame.active else "")
        return evolve(scene, figures=(), message=message)
    if not (state.loaded and frame.active and frame.may_help):
        return scene
    known = _grade_of(state.givens, state.layout)
    if frame.analysis:
        known[:] = [f"{frame.analysis.grade:.1f}" if frame.analysis.grade else "None"]
    figure = Figure("Grade", known[0] if known else "…", key="grade")
    return evolve(scene, figures=(*scene.figures, figure), analyse=scene.analyse or not known)


@lru_cache(maxsize=64)
def _grade_of(givens: Grid, layout: Layout) -> list[str]:
    """A place to keep a puzzle's grade, since the host forgets an analysis at every move."""
    return []
