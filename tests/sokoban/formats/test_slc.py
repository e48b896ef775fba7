import pytest

from batch.files.errors import UserError
from batch.sokoban.formats.reading import parse_levels, read_levels
from batch.sokoban.formats.slc import MAX_TAG

SOUND = '<Level Id="a &amp; b"><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n'


def slc(levels, prolog='<?xml version="1.0"?>\n'):
    return f"{prolog}<SokobanLevels><LevelCollection>\n{levels}</LevelCollection></SokobanLevels>"


@pytest.mark.parametrize(
    "text",
    [
        slc(SOUND),
        slc(SOUND, prolog=""),
        slc(SOUND, prolog='\n\n <?xml version="1.0" encoding="utf-16"?>'),
        slc(SOUND, prolog=f'<?xml version="1.0"?><!-- {"words " * 1000} -->'),
        slc(SOUND, prolog='<!DOCTYPE SokobanLevels SYSTEM "levels.dtd">'),
        slc(SOUND.replace("#@$.#", "<![CDATA[#@]]>&#36;.#&#160;")),
        slc(SOUND.replace("<Level", '<Level xmlns="urn:levels"')),
    ],
    ids=range(7),
)
def test_ways_to_write_slc(text):
    (level,) = parse_levels(text)
    assert (level.title, level.rows) == ("a & b", ("#####", "#@$.#", "#####"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "no rows"),
        ("<L>###</L><L>###</L>", "no player"),
        (f"<L>#@$.{' ' * 200_000}#</L>", "too wide"),
        ("<L>#@$.#</L>" * 1000, "too tall"),
    ],
    ids=range(4),
)
def test_a_broken_level_keeps_its_number(rows, cause):
    broken, sound = parse_levels(slc(f"<Level>{rows}</Level>\n{SOUND}"))
    assert broken.detail.startswith("line 3: ")
    assert cause in broken.detail
    assert (sound.number, sound.defects) == (2, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (slc(SOUND, '<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'), "entities"),
        (slc(SOUND, '<!DOCTYPE x [<!ENTITY a SYSTEM "other.txt">]>'), "entities"),
        (slc(SOUND, '<!DOCTYPE x [<!ATTLIST Level Id CDATA "long">]>'), "defaults"),
        (slc("<x>" * 100), "nested"),
        (slc(f'<Level Id="{"x" * 2 * MAX_TAG}"/>'), "longer than"),
        (slc(f"<Level>{SOUND}</Level>"), "inside another"),
    ],
    ids=range(6),
)
def test_xml_out_of_proportion_is_refused(text, cause):
    with pytest.raises(UserError, match=rf"^text: line \d: .*{cause}"):
        parse_levels(text)


def test_levels_before_broken_xml_are_kept_and_the_fault_is_named(tmp_path):
    path = tmp_path / "cut.slc"
    path.write_text("\n" + slc(SOUND * 2 + "<Level><L>##</Level>"))
    errors = []
    assert len(list(read_levels([path], on_error=errors.append))) == 2
    assert errors == [f"{path}: line 6: broken XML: mismatched tag"]


def test_other_xml_holds_no_level():
    assert parse_levels('<?xml version="1.0"?><svg>&nbsp;</svg>') == []


@pytest.mark.parametrize(
    ("declared", "saved", "title"),
    [
        ("windows-1251", "cp1251", "\u0414\u0432\u043e\u0440"),
        ("Shift_JIS", "shift_jis", "\u5009\u5eab\u756a"),
        ("windows-1251", "utf-8", "\u0414\u0432\u043e\u0440"),
        ("utf-8", "cp1252", "A\u00f1o"),
        ("no-such-codec", "cp1252", "A\u00f1o"),
    ],
)
def test_the_declared_encoding_is_used_unless_the_file_was_saved_again(declared, saved, title):
    text = slc(SOUND.replace("a &amp; b", title), f'<?xml version="1.0" encoding="{declared}"?>')
    assert parse_levels(text.encode(saved))[0].title == title
