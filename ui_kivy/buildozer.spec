# No APK has been built from this yet. docs/android.md has the steps.

[app]
title = Ludolog
package.name = ludolog
package.domain = org.ludolog
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/bundle/ludolog/__init__.py
icon.filename = %(source.dir)s/ludolog_kivy/icon.png
android.presplash_color = #F6F4EF

# Every kind of file goes in, since entry points are read from the bundle's metadata.
source.dir = .
source.include_exts =
source.exclude_exts = spec
source.exclude_dirs = ludolog_kivy, bin, recipes

# The builder does not follow dependencies, so theirs are here too. Typer and Rich serve only the
# command line. The builder's own SQLAlchemy, 2.0.30, cannot be imported on its Python, 3.14.
requirements = python3,sqlite3,kivy,filetype,pyjnius,android,alembic,mako,markupsafe,attrs,cattrs,typing_extensions,charset-normalizer,cryptography,findsystemfontsfilename,fonticon-materialdesignicons7,fonttools,fpdf2,ifaddr,installer,numpy,packaging,pillow,platformdirs,pluggy,python-bidi,segno,sqlalchemy==2.0.44,uharfbuzz,websockets
p4a.local_recipes = recipes

orientation = portrait, landscape, portrait-reverse, landscape-reverse
android.manifest.orientation = fullUser
fullscreen = 0
android.permissions = android.permission.INTERNET
android.minapi = 24
android.archs = arm64-v8a

[buildozer]
log_level = 1
