"""Lists all that programs and plugins may rely on, a promise a line."""

import inspect
import json
import re
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin

import attrs

from ludolog import api, scripting, testing
from ludolog.api import _hooks, kit
from ludolog.api.kit import cards
from ludolog.base import payloads
from ludolog.network import protocol
from tests import reference

SCRIPTING = Path(__file__).parents[2] / "docs" / "scripting.md"


def lines():
    found = []
    for module in (api, kit, cards, testing):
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
    for way, kinds in (("request", protocol.REQUESTS), ("reply", protocol.REPLIES)):
        for kind in kinds.values():
            sent = json.loads(protocol.encode(_sample(kind)))
            found += _wire(f"wire {way} {sent.pop('type')}", sent, kind)
    return sorted([*found, *_scripting()])


def _scripting():
    """The first column of the page's tables names each public member, and its public parameters."""
    found = {f"ludolog.scripting.{name}" for name in scripting.__all__}
    column = " ".join(re.findall(r"^\| (`.*?) \|", SCRIPTING.read_text("utf-8"), re.M))
    for owner, name, call, given in re.findall(r"`(\w+)\.?(\w*)(\((.*?)\))?`", column):
        assert owner in scripting.__all__, owner
        kind, path = getattr(scripting, owner), f"ludolog.scripting.{owner}.{name}".rstrip(".")
        found.add(path)
        if call:
            offered = _parameters(path, getattr(kind, name) if name else kind)
            for parameter in filter(None, given.split(", ")):
                (line,) = [line for line in offered if re.search(rf": {parameter}\b", line)]
                found.add(line)
        else:
            source = "".join(inspect.getsource(base) for base in kind.__mro__[:-1])
            assert hasattr(kind, name) or re.search(rf"self\.{name}\b.* = ", source), path
    return found


def _sample(kind):
    """Return a value with every part present. It passes by validators, which want real values."""
    if attrs.has(kind):
        value = object.__new__(kind)
        for field in attrs.fields(kind):
            object.__setattr__(value, field.name, _sample(field.type))
        return value
    if get_origin(kind) is tuple:
        return (_sample(get_args(kind)[0]),)
    if get_origin(kind) is dict:
        return {}
    if get_origin(kind) is Literal:
        return get_args(kind)[0]
    return _sample(get_args(kind)[0]) if get_args(kind) else "" if kind is str else 1


def _wire(path, sent, kind):
    """List the keys of a message as it was encoded, and the words that a field may hold."""
    if get_origin(kind) is Literal:
        return [path, *(f"{path} = {json.dumps(word)}" for word in get_args(kind))]
    if not attrs.has(kind):
        if get_origin(kind) is dict or not get_args(kind):
            return [path]
        return _wire(path, sent[0] if isinstance(sent, list) else sent, get_args(kind)[0])
    parts = zip(payloads.plain(_sample(kind)), attrs.fields(kind), strict=True)
    return [path, *(n for key, f in parts for n in _wire(f"{path}.{key}", sent[key], f.type))]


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
    for name in {*vars(value), *inspect.get_annotations(value)}:
        if not name.startswith("_") and not _is_field(value, name):
            member = getattr(value, name, None)
            method = inspect.isfunction(member)
            found += _parameters(f"{path}.{name}", member) if method else [f"{path}.{name}"]
    return found


def _is_field(kind, name):
    return attrs.has(kind) and name in attrs.fields_dict(kind)


def _parameters(path, function):
    found = [path]
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for index, parameter in enumerate(parameters):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else index
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        found.append(f"{path}({place}: {parameter.name}{default})")
    return found
