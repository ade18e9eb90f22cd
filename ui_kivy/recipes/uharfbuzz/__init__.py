"""python-for-android has no recipe for this, and it has no wheel for Android."""

from pythonforandroid.recipe import PyProjectRecipe


class HarfBuzzRecipe(PyProjectRecipe):
    version = "v0.51.7"
    url = "git+https://github.com/harfbuzz/uharfbuzz"  # An archive would lack its submodule.
    need_stl_shared = True


recipe = HarfBuzzRecipe()
