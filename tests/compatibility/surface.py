"""All that a program may rely on, as one line a fact. Run as a module, it records a release."""

import dataclasses
import enum
import importlib
import inspect
import pkgutil
from pathlib import Path

import typer.main

import frogai.v1
from frogai._cli import _build_app

RELEASED = Path(__file__).with_name("released.txt")
PUBLIC_MODULES = ("frogai", "frogai.client", "frogai.ladder", "frogai.openspiel")
SPECIAL_METHODS = ("__enter__", "__exit__", "__iter__", "__len__", "__getitem__", "__rich__")


def arguments(path, function):
    """A new argument with a default adds lines. A new one without changes the `needs` line."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a compiled class, or an exception with no constructor of its own
        return
    named = [
        each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    yield f"{path} needs ({', '.join(each.name for each in named if each.default is each.empty)})"
    for place, each in enumerate(parameters):
        if each not in named:
            yield f"{path} takes {'*' if each.kind == each.VAR_POSITIONAL else '**'}"
            continue
        yield f"{path} takes {each.name}"
        if each.kind != each.KEYWORD_ONLY:
            yield f"{path} takes {each.name} in place {place}"


def class_lines(path, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value}" for member in kind)
        return
    yield from arguments(path, kind)
    for base in kind.__mro__[1:]:
        if issubclass(base, Exception):
            yield f"{path} is a {base.__name__}"
    if dataclasses.is_dataclass(kind):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(kind))
    for name, member in inspect.getmembers(kind):
        if (not name.startswith("_") or name in SPECIAL_METHODS) and not hasattr(Exception, name):
            yield f"{path}.{name}"
            if inspect.isfunction(member):
                yield from arguments(f"{path}.{name}", member)


def python_lines():
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isclass(value):
                yield from (line for line in class_lines(path, value) if "_code" not in line)
            elif callable(value):
                yield from arguments(path, value)
            else:
                yield f"{path} = {value}"


def command_lines(path, command):
    yield path
    positional = [each for each in command.params if each.param_type_name == "argument"]
    for place in range(len(positional)):
        yield f"{path} takes an argument in place {place}"
    yield f"{path} needs {sum(each.required for each in command.params)} arguments"
    for each in command.params:
        if each not in positional:
            kind = "alone" if each.is_flag else "repeated" if each.multiple else "with a value"
            yield from (f"{path} {flag} {kind}" for flag in (*each.opts, *each.secondary_opts))
            if each.envvar:
                yield f"{path} reads {each.envvar}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_lines(f"{path} {name}", inner)


def enum_lines(descriptor):
    return (f"{descriptor.full_name}.{value.name} = {value.number}" for value in descriptor.values)


def message_lines(message):
    yield message.full_name
    for field in message.fields:
        named = field.message_type or field.enum_type
        label = "repeated " if field.is_repeated else "optional " * field.has_presence
        kind = named.full_name if named else f"type {field.type}"
        yield f"{field.full_name} = {field.number}, {label}{kind}"
    for inner in message.enum_types:
        yield from enum_lines(inner)
    for inner in message.nested_types:
        yield from message_lines(inner)


def protobuf_lines():
    for module in pkgutil.iter_modules(frogai.v1.__path__, "frogai.v1."):
        yield module.name
        if not module.name.endswith("_pb2"):
            continue
        file = importlib.import_module(module.name).DESCRIPTOR
        for name, message in file.message_types_by_name.items():
            yield f"{module.name}.{name}"
            yield from message_lines(message)
        for each in file.enum_types_by_name.values():
            yield from enum_lines(each)
        for service in file.services_by_name.values():
            for method in service.methods:
                answer = "stream " * method.server_streaming + method.output_type.name
                yield f"{method.full_name}({method.input_type.name}) returns {answer}"


def surface():
    commands = command_lines("$ frogai", typer.main.get_command(_build_app()))
    return {*python_lines(), *commands, *protobuf_lines()}


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(surface())))
