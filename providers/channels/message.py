"""What is sent. All of it is plain text, one line a field, and each channel keeps it so in its own way."""

from dataclasses import dataclass

from ...core.text import shortened


@dataclass(frozen=True)
class Entry:
    section: str
    text: str
    detail: str
    link: str | None


@dataclass(frozen=True)
class Message:
    """An alert, ready for any channel.

    `id` stays the same when it is sent again. `html` is the whole of it, for an e-mail.
    """

    id: str
    workspace: str
    kind: str
    title: str
    entries: list[Entry]
    link: str | None
    html: str

    def lines(self, room: int) -> list[str]:
        """Fit the entries into `room` characters. Details are left out first, and then the last entries."""
        detailed = _lines(self.entries, with_details=True)
        if _length(detailed) <= room:
            return detailed
        for count in range(len(self.entries), 0, -1):
            lines = _lines(self.entries[:count], with_details=False)
            lines += ["… and more in your inbox."] if count < len(self.entries) else []
            if _length(lines) <= room:
                return lines
        return [shortened(self.entries[0].text, room)]


def _lines(entries: list[Entry], with_details: bool) -> list[str]:
    lines, section = [], None
    for entry in entries:
        if entry.section != section:
            section = entry.section
            lines += ["", section] if lines else [section]
        lines.append(entry.text if entry.text.startswith("…") else f"• {entry.text}")
        if with_details and entry.detail:
            lines.append(f"   {entry.detail}")
    return lines


def _length(lines: list[str]) -> int:
    return len("\n".join(lines))
