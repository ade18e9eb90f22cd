from tests.present.conftest import ui  # noqa: F401
