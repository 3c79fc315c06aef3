"""Damage to messages, documents and text. Most of it is slight, so that it gets past the first
checks to the deeper ones, and often past them all to the core."""

import copy
import math

from google.protobuf.descriptor import FieldDescriptor

EDGES = [0, 1, -1, 2, 7, 8, 15, 16, 31, 32, 63, 64, 127, 128, -128, 255, 256, 32767, 65535, 65536]
EDGES += [2**31 - 1, -(2**31), 2**32 - 1]
ODDITIES = [None, True, "", " ", "?", "[red]", "\0", "\ud800", "\u0663", "9" * 5000, 0.5, 1e308]
ODDITIES += [math.nan, math.inf, 2**64, -(2**70), [], {}, [[]], [None], {"": 0}]
SPLINTERS = [*',:=;"{}[]\\ \n\0-.?', "\ufeff", "\u00b2", "1e999", "nan", "9" * 30, "[" * 2000]


def times(random):
    return range(random.choice([1, 1, 1, 2, 2, 3, 6]))


def nudge(random, number):
    if random.random() < 0.2:
        return random.choice(EDGES)
    return random.choice([number - 1, number + 1, number - 2, number + 2, random.randrange(8)])


def reshape(random, items):
    """Drops, repeats, moves or multiplies entries of a list."""
    if not items:
        return
    index = random.randrange(len(items))
    match random.randrange(6):
        case 0:
            del items[index]
        case 1:
            del items[index:]
        case 2:
            items.append(copy.deepcopy(items[index]))
        case 3:
            items.extend(copy.deepcopy(items[index]) for _ in range(random.choice([3, 20, 300])))
        case _:
            items.insert(random.randrange(len(items)), items.pop(index))


# ---- Messages


def _fields(message):
    """Each field, set or not, with the message that holds it."""
    for field in message.DESCRIPTOR.fields:
        if field.name == "setup":
            continue
        yield message, field
        if field.message_type and field.is_repeated:
            for item in getattr(message, field.name):
                yield from _fields(item)
        elif field.message_type and message.HasField(field.name):
            yield from _fields(getattr(message, field.name))


def mutate_message(random, message, donor):
    """Changes a message in place. `donor` is another of its type, whose parts may be grafted."""
    for _ in times(random):
        kinds = {}
        for holder, field in _fields(message):
            kinds.setdefault(field, []).append(holder)
        # By kind first, or a board's many cells would crowd out the phase and the counters.
        field = random.choice(list(kinds))
        holder = random.choice(kinds[field])
        donors = [other for other, its in _fields(donor) if its is field]
        luck = random.random()
        if luck < 0.25 and donors:
            _put(holder, field, _get(random.choice(donors), field))
        elif luck < 0.45 and len(kinds[field]) > 1:
            _exchange(random, holder, random.choice(kinds[field]), field)
        else:
            _put(holder, field, _changed(random, field, _get(holder, field)))


def _get(holder, field):
    value = getattr(holder, field.name)
    if field.has_presence and not holder.HasField(field.name):
        return None
    return copy.deepcopy(list(value) if field.is_repeated else value)


def _put(holder, field, value):
    holder.ClearField(field.name)
    if field.is_repeated:
        getattr(holder, field.name).extend(value)
    elif value is not None and field.message_type:
        getattr(holder, field.name).CopyFrom(value)
    elif value is not None:
        setattr(holder, field.name, value)


def _exchange(random, one, other, field):
    """Swaps two values or moves one piece across, which keeps the totals that validation counts."""
    mine, theirs = _get(one, field), _get(other, field)
    if one is not other and random.random() < 0.5:
        if field.is_repeated and mine:
            mine, theirs = [*theirs, mine.pop()], mine
        elif type(mine) is type(theirs) is int and 0 < mine < 100 and 0 <= theirs < 100:
            mine, theirs = theirs + 1, mine - 1
    _put(one, field, theirs)
    _put(other, field, mine)


def _changed(random, field, value):
    if not field.is_repeated:
        return None if value is not None and random.random() < 0.1 else _other(random, field, value)
    if not value:
        return [_other(random, field, None)]
    if field.message_type or random.random() < 0.5:
        reshape(random, value)
    else:
        index = random.randrange(len(value))
        value[index] = _other(random, field, value[index])
    return value


def _other(random, field, value):
    if field.message_type:
        return field.message_type._concrete_class()
    if field.enum_type:
        return random.choice([*field.enum_type.values_by_number] * 3 + [-1, 99, 256])
    match field.cpp_type:
        case FieldDescriptor.CPPTYPE_BOOL:
            return not value
        case FieldDescriptor.CPPTYPE_STRING:
            return mutate_text(random, value or "")
        case FieldDescriptor.CPPTYPE_UINT32 | FieldDescriptor.CPPTYPE_UINT64:
            return nudge(random, value or 0) % 2**32
        case _:
            return max(-(2**31), min(nudge(random, value or 0), 2**31 - 1))


# ---- Documents and text


def _places(data, path=()):
    """Each value's container and key, with its path less the list indices."""
    keys = list(data) if isinstance(data, dict) else range(len(data))
    for key in keys:
        inner = (*path, key if isinstance(data, dict) else None)
        yield inner, data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key], inner)


def mutate_data(random, data):
    """Changes plain data in place."""
    for _ in times(random):
        kinds = {}
        for path, container, key in _places(data):
            kinds.setdefault(path, []).append((container, key))
        if not kinds:
            return
        alike = random.choice(list(kinds.values()))
        container, key = random.choice(alike)
        luck = random.random()
        if luck < 0.08:
            del container[key]
        elif luck < 0.12 and isinstance(container, dict):
            container[mutate_text(random, key)] = container.pop(key)
        elif luck < 0.24:
            container[key] = copy.deepcopy(random.choice(ODDITIES))
        elif luck < 0.4 and len(alike) > 1:
            source, name = random.choice(alike)
            container[key] = copy.deepcopy(source[name])
        else:
            container[key] = _changed_data(random, container[key])


def _changed_data(random, value):
    match value:
        case bool():
            return not value
        case int():
            return nudge(random, value)
        case str():
            return mutate_text(random, value)
        case list():
            reshape(random, value)
    return value


def mutate_text(random, text):
    start = random.randint(0, len(text))
    end = start + random.choice([0, 1, 1, 3, 20])
    piece = text[start:end]
    options = ["", piece * 2, piece.swapcase(), str(random.randrange(10))]
    return text[:start] + random.choice([*options, *random.sample(SPLINTERS, 3)]) + text[end:]
