"""Lists all that programs and plugins may rely on, a promise a line."""

import inspect
from enum import Enum

import attrs

from ludolog import api, testing
from ludolog.api import _hooks
from ludolog.network import protocol
from tests import reference


def lines():
    found = []
    for module in (api, testing):
        for name in module.__all__:
            found += _member(f"{module.__name__}.{name}", getattr(module, name))
    found += [f"hook {name}()" for name in vars(_hooks) if name.startswith("ludolog_")]
    for words, command in reference.commands():
        found.append(prefix := f"command {' '.join(words)}")
        for index, parameter in enumerate(command.params):
            flag = parameter.param_type_name == "option"
            found.append(f"{prefix} {parameter.opts[0] if flag else f'argument {index}'}")
    for name, kind in vars(protocol).items():
        if isinstance(kind, type) and attrs.has(kind) and kind.__module__ == protocol.__name__:
            found.append(f"protocol {name}")
            found += [f"protocol {name}.{field.name}" for field in attrs.fields(kind)]
    return sorted(found)


def _member(path, value):
    if isinstance(value, int):
        return [f"{path} = {value}"]
    ours = getattr(value, "__module__", "").startswith("ludolog")
    if not ours or not callable(value) or value is attrs.evolve:  # attrs rewrites its module.
        return [path]
    if not isinstance(value, type):
        return _parameters(path, value)
    if issubclass(value, Enum):
        return [path, *(f"{path}.{member.name}" for member in value)]
    found = _parameters(path, value.__init__) if "__init__" in vars(value) else [path]
    found += [f"{path} extends {base.__name__}" for base in value.__bases__ if base is not object]
    found += [f"{path} requires {name}" for name in getattr(value, "__abstractmethods__", ())]
    for name in {*vars(value), *vars(value).get("__annotations__", ())}:
        if not name.startswith("_") and not attrs.has(value):
            member = getattr(value, name, None)
            method = inspect.isfunction(member)
            found += _parameters(f"{path}.{name}", member) if method else [f"{path}.{name}"]
    return found


def _parameters(path, function):
    found = [path]
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for index, parameter in enumerate(parameters):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else index
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        found.append(f"{path}({place}: {parameter.name}{default})")
    return found
