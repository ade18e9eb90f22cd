"""python-for-android has no recipe for this, and it has no wheel for Android."""

from pythonforandroid.recipe import RustCompiledComponentsRecipe


class BidiRecipe(RustCompiledComponentsRecipe):
    version = "0.6.12"
    url = "https://github.com/MeirKriheli/python-bidi/archive/refs/tags/v{version}.tar.gz"
    site_packages_name = "bidi"


recipe = BidiRecipe()
