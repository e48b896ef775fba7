"""A list of short entries that wraps between entries, never inside one."""

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

_GAP = Text("   ")


class Caption(Widget):
    def __init__(self, entries: list[Text], id: str) -> None:
        super().__init__(id=id)
        self._entries = entries

    def render(self) -> Text:
        return Text("\n").join(self._wrapped(self.size.width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wrapped(width))

    def _wrapped(self, width: int) -> list[Text]:
        lines: list[Text] = []
        for entry in self._entries:
            if lines and (longer := lines[-1] + _GAP + entry).cell_len <= width:
                lines[-1] = longer
            else:
                lines.append(entry)
        return lines
