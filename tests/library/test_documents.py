import codecs
import json
import random
import tomllib

import pytest

import frogai
from frogai._base.documents import DEEPEST, MOST_TABLES, MOST_VALUES, parse_document

WORDS = ["Zoë", "€5", "…½", "\u201cx\u201d", "a\xa0b", "蛙", "лягушка", "🐸", "\u200b", "ضفدع"]
ENCODERS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "big-endian utf-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


def read(text):
    return parse_document(text.encode(), is_json=False)


@pytest.mark.parametrize("encoding", ENCODERS)
def test_names_read_the_same_in_every_encoding_whatever_a_comment_claims(encoding):
    encode = ENCODERS[encoding]
    chooser = random.Random(1)
    for name in [*WORDS, *("".join(chooser.choices(WORDS, k=3)) for _ in range(30))]:
        comment = chooser.choice(["", "# coding: latin-1\r\n", "# encoding = utf-8\n"])
        raw = encode(f'{comment}name\xa0=\xa0"{name}"\r\n')
        assert parse_document(raw, is_json=False) == {"name": name.replace("\xa0", " ")}


@pytest.mark.parametrize("raw", [b'\nname = "Zo\xeb"', b'name = "Zo\xc3\xab"\n# \x80'])
def test_text_that_is_not_unicode_is_refused_and_never_guessed_at(raw):
    with pytest.raises(frogai.InvalidInputError, match="not UTF-8 text at line 2: save it as"):
        parse_document(raw, is_json=False)


def nested(depth):
    return "[" * depth + "]" * depth


HARMFUL = {
    "dotted key": ("a." * 49_000 + "a = 1", "a key that is nested over 32 deep"),
    "dotted header": ("[" + '"a" . ' * 40 + "a]", "a key that is nested over 32 deep"),
    "key after odd strings": ('a = """\\\\"""\nb = \'\\\'\n' + "c." * 40 + "c = 1", "a key that"),
    "deep game": (f'{{"game": {nested(900)}}}', "nested over 32 deep"),
    "deep version": (f"version = {nested(300)}", "nested over 32 deep"),
    "deeper than Python": (f'{{"game": {nested(15_000)}}}', "nested over 32 deep"),
    "keys within tables": ("game = " + "{a.a.a.a = " * 20 + "1" + "}" * 20, "nested over 32 deep"),
    "pads": ('{"pads": [' + "{}," * MOST_TABLES + "{}]}", "over 100,000 lists and tables"),
    "numbers": ('{"a": [' + "1," * MOST_VALUES["JSON"] + "1,1]}", "over 400,000 values"),
    "lines": ("\n" * MOST_VALUES["TOML"] + "\na = 1", "over 50,000 values, lines and escapes"),
    "escapes": ('a = "' + "\\n" * 60_000 + '"', "over 50,000 values, lines and escapes"),
    "long number": ("version = 0x" + "f" * 5000, "a number of over 1024 bits"),
}


@pytest.mark.parametrize("kind", HARMFUL)
def test_a_small_file_that_would_hurt_is_refused_with_the_limit(kind, tmp_path):
    text, cause = HARMFUL[kind]
    (tmp_path / "file").write_text(text)
    with pytest.raises(frogai.InvalidInputError, match=f"^[^\n]*file: [^\n]*{cause}[^\n]*$"):
        frogai.load_record(tmp_path / "file")


def test_nesting_up_to_the_limit_is_read():
    assert read(f"a = {nested(DEEPEST - 1)}")
    assert read("a." * (DEEPEST - 1) + "a = 1")
    with pytest.raises(frogai.InvalidInputError, match="nested"):
        read(f"a = {nested(DEEPEST)}")


def test_punctuation_in_strings_and_comments_counts_for_nothing():
    noise = "[{.," * (MOST_TABLES + 1)
    strings = [f'"\\"{noise}"', f"'{noise}\\'", f'"""\n"{noise}""""', f"'''{noise}\n''''"]
    toml = f"# it's {noise}\na = [{', '.join(strings)}]\nb = [{'0.5, ' * 100}]"
    assert read(toml) == tomllib.loads(toml)
    document = {"a": f'\\"{noise}\\', "b": noise}
    assert read(json.dumps(document)) == document
