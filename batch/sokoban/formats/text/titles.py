"""Finds titles in the text between boards, and decides which board each belongs to.

A title is a `Title:` note or a line of its own, and may stand before or after its board. Only
the layout tells which, so the text is kept as paragraphs with their distance from each board.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

_KEY = re.compile(r"([^\W\d][^\d:]{0,29}):(.*)")
# A key of these words alone starts a note. With any other word, the line may be a title.
_USUAL_KEY = re.compile(
    r"(?:(?:author|best|by|change|collection|comment|copyright|created?|date|description|difficulty"
    r"|e|end|game|homepage|https?|id|last|mail|modified|move|name|note|of|optim[a-z]+|own|page"
    r"|pushe|saved?|set|site|snapshot|solution|solved|solver|source|stamp|time|title|url|version"
    r"|view|web)s?[\W_]*+)++",
    re.IGNORECASE,
)
_TITLE_KEY = re.compile(r"title|level ?name", re.IGNORECASE)
_QUOTED = re.compile(r"""(?:(?:[Ll]evel )?\d+ +)?(['"])(.+)\1""")
_NUMBERED = re.compile(r"((level|nivel|niveau|maze|puzzle):? ?)?#?\d+[a-z]?", re.IGNORECASE)
MOVES = re.compile(r"[lurdLURD0-9()\[\]{}* ]+")
MOVES_HEADING = re.compile(r"solution|saved? ?game|snapshot", re.IGNORECASE)
_MARK = re.compile(r";+|#+(?=\s)")
_NOT_A_TITLE = re.compile(r"::|```|~~~|[\W_]*$")
_DIGIT = re.compile(r"\d")
# Shorter lines of move letters, such as `Dull`, are moves only where moves are expected.
LONGEST_MOVE_LIKE_TITLE = 20


class Heading(NamedTuple):
    """The title found before a board, and how it was laid out."""

    text: str = ""
    is_note: bool = False
    blanks_below: int = 0
    lines_below: int = 0
    is_first: bool = False  # so it may name the file, and not the board


@dataclass(slots=True)
class _Paragraph:
    blanks_above: int = 0  # since the last board
    first_note: str = ""
    last_note: str = ""
    notes: int = 0
    lines_below_note: int = 0
    quoted: str = ""
    numbered: str = ""
    comment: str = ""
    plain: str = ""
    plain_lines: int = 0
    labelled: str = ""  # such as `Chapter one: the cellar`, which is a title if it stands alone
    lines: int = 0
    is_commented: bool = False

    def title_line(self) -> str:
        lone = self.plain if self.plain_lines == 1 else ""
        labelled = self.labelled if self.lines == 1 else ""
        return self.quoted or self.numbered or self.comment or lone or labelled

    def forget_title_lines(self) -> None:
        self.quoted = self.numbered = self.comment = self.plain = ""
        self.plain_lines = 0


class TitleParser:
    """The text between two boards, in constant memory."""

    def __init__(self) -> None:
        self._first = self._last = _Paragraph()
        self._is_empty = True
        self._earlier_note = ""  # the first `Title:` before the last paragraph
        self._blanks = 0
        self._blanks_below = 0
        self._expects_moves = False
        self._after_moves = False
        self._has_moves = False  # from then on, notes are a solution's

    def add(self, line: str) -> None:
        """Take the next line, which may be blank."""
        text = line.strip()
        if not text:
            self._blanks += 1
            self._blanks_below += 1
            self._after_moves = False
        elif not _NOT_A_TITLE.match(text):
            if self._is_empty or self._blanks_below:
                self._start_paragraph()
            self._add_text(text)

    def _start_paragraph(self) -> None:
        self._earlier_note = self._earlier_note or self._last.first_note
        self._last = _Paragraph(self._blanks)
        if self._is_empty:
            self._first = self._last
        self._is_empty = False
        self._blanks_below = 0

    def _add_text(self, text: str) -> None:
        paragraph = self._last
        paragraph.lines += 1
        paragraph.lines_below_note += 1
        may_be_moves = self._expects_moves or self._after_moves
        self._expects_moves = bool(MOVES_HEADING.search(text))
        self._after_moves = (
            (may_be_moves or len(text) > LONGEST_MOVE_LIKE_TITLE)
            and not text.isdigit()
            and bool(MOVES.fullmatch(text))
        )
        if self._after_moves:
            paragraph.forget_title_lines()
            self._has_moves = True
            return
        if mark := _MARK.match(text):
            text = text[mark.end() :].strip()
            if mark[0][0] == "#":
                text = text.rstrip("# ")
            paragraph.is_commented = True
        if _NUMBERED.fullmatch(text):
            paragraph.numbered = text
        elif quoted := _QUOTED.fullmatch(text):
            paragraph.quoted = quoted[2]
        elif key := _KEY.match(text):
            if _TITLE_KEY.fullmatch(key[1].rstrip()) and (title := key[2].strip()):
                if not self._has_moves:
                    paragraph.first_note = paragraph.first_note or title
                paragraph.last_note = title
                paragraph.notes += 1
                paragraph.lines_below_note = 0
                paragraph.numbered = ""
            elif not _USUAL_KEY.fullmatch(key[1].rstrip()):
                paragraph.labelled = text
        elif mark:
            paragraph.comment = text
        else:
            paragraph.plain = text
            paragraph.plain_lines += 1

    def first_heading(self) -> Heading:
        """The heading of a file's first board."""
        last = self._last
        is_note = bool(last.last_note) and not last.numbered
        heading = self._note_heading() if is_note else Heading(last.title_line())
        return heading._replace(is_first=True)

    def last_title(self, heading: Heading) -> str:
        """The title of a file's last board, which had `heading`."""
        note = self._earlier_note or self._last.first_note
        line = self._first.title_line() if self._first_is_attached() else ""
        return note or heading.text or line

    def divide(self, heading: Heading) -> tuple[str, Heading]:
        """The title of the board above, which had `heading`, and the heading of the one below."""
        last = self._last
        if last.last_note and self._note_leads(heading):
            note = self._earlier_note or (last.first_note if last.notes > 1 else "")
            return note or heading.text, self._note_heading()
        note = self._earlier_note or last.first_note
        if not note and self._line_trails(heading):
            below = "" if last is self._first else last.title_line()
            return self._first.title_line(), Heading(below)
        return note or heading.text, Heading(last.title_line())

    def _note_heading(self) -> Heading:
        return Heading(self._last.last_note, True, self._blanks_below, self._last.lines_below_note)

    def _note_leads(self, heading: Heading) -> bool:
        """Whether the last `Title:` names the board below. In SOK it names the one above."""
        last = self._last
        above, below = last.blanks_above, self._blanks_below
        is_second = (self._earlier_note or last.notes > 1) and not self._has_moves
        if is_second or below == 0 < above:
            return True
        like_the_last = heading.is_note and heading.blanks_below == below <= above
        return like_the_last and (below > 0 or heading.lines_below == last.lines_below_note)

    def _line_trails(self, heading: Heading) -> bool:
        """Whether the first title line names the board above. In SOK it names the one below."""
        first = self._first
        if not (first.title_line() and self._first_is_attached()):
            return False
        if first is not self._last:
            return not heading.text
        if heading.text:
            touches_above_only = first.blanks_above == 0 < self._blanks_below
            return heading.is_first and touches_above_only and _names_the_file(heading.text, first)
        is_tied = first.blanks_above == self._blanks_below
        return first.blanks_above < self._blanks_below or (is_tied and first.is_commented)

    def _first_is_attached(self) -> bool:
        return self._first.blanks_above == 0 or self._first.is_commented


def _names_the_file(heading: str, below: _Paragraph) -> bool:
    """Whether the line above a file's first board is of another kind than the one below it."""
    title = below.title_line()
    if not _DIGIT.search(heading):
        return below.is_commented or bool(_DIGIT.search(title))
    same_start = _DIGIT.split(heading)[0].lower() == _DIGIT.split(title)[0].lower()
    return bool(_DIGIT.search(title)) and not same_start and not _NUMBERED.fullmatch(heading)
