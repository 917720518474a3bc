"""Reads the address of a channel, as its service gives it or as apprise writes it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import SplitResult, parse_qsl, urlsplit

from ...core.choices import choose
from ...core.errors import UsageError

LONGEST_ADDRESS = 2000
_MAILBOX = re.compile(r"[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)


class ChannelKind(StrEnum):
    EMAIL = "email"
    SLACK = "slack"
    TEAMS = "teams"
    WEBHOOK = "webhook"
    NTFY = "ntfy"
    WHATSAPP = "whatsapp"


FORMS = {
    ChannelKind.EMAIL: "name@example.com, or mailtos://user:password@host?to=name@example.com",
    ChannelKind.SLACK: "https://hooks.slack.com/services/T…/B…/…",
    ChannelKind.TEAMS: "https://…/workflows/…/triggers/manual/paths/invoke?…sig=…",
    ChannelKind.WEBHOOK: "https://host/path",
    ChannelKind.NTFY: "https://host/topic",
    ChannelKind.WHATSAPP: "whatsapp://token@phone_id/+number",
}
_SCHEMES = {
    "mailto": ChannelKind.EMAIL,
    "mailtos": ChannelKind.EMAIL,
    "slack": ChannelKind.SLACK,
    "workflows": ChannelKind.TEAMS,
    "json": ChannelKind.WEBHOOK,
    "jsons": ChannelKind.WEBHOOK,
    "ntfy": ChannelKind.NTFY,
    "ntfys": ChannelKind.NTFY,
    "whatsapp": ChannelKind.WHATSAPP,
}
# Apprise has others, which read the server's files, fetch from other hosts or follow redirects.
_OPTIONS = {
    ChannelKind.EMAIL: {"from", "to", "name", "user", "pass", "smtp", "mode"},
    ChannelKind.SLACK: set(),
    ChannelKind.TEAMS: {"api-version", "sp", "sv", "sig", "pa", "route"},
    ChannelKind.NTFY: {"token", "priority", "mode"},
    ChannelKind.WHATSAPP: {"lang", ":body"},
}


@dataclass(frozen=True)
class Target:
    kind: ChannelKind
    address: str

    @property
    def parts(self) -> SplitResult:
        return urlsplit(self.address)

    @property
    def is_mailbox(self) -> bool:
        """Whether it is a plain e-mail address, which is reached through the operator's mail server."""
        return bool(_MAILBOX.fullmatch(self.address))

    @property
    def is_http(self) -> bool:
        return self.parts.scheme in ("http", "https")

    @property
    def hint(self) -> str:
        """Enough to tell it from others, and not enough to send to it."""
        if self.is_mailbox:
            return f"{self.address[0]}…@{self.address.partition('@')[2]}"
        if self.kind == ChannelKind.WHATSAPP:
            return f"…{self.parts.path[-3:]}"
        # In this form of apprise's, what looks like the host is a part of the secret.
        return "slack" if self.parts.scheme == "slack" else self.parts.hostname or ""

    def misshapen(self) -> UsageError:
        """Make the error for a malformed address, without repeating it, as it is a secret."""
        return UsageError(f"That is no {self.kind} address. One looks like {FORMS[self.kind]}.")


def read_target(address: str, kind: str | None = None) -> Target:
    """Parse a channel's address. `kind` is needed only for one's own Slack-like or ntfy server."""
    address = re.sub(r"^mailto:(?!//)", "", address.strip())
    if not (0 < len(address) <= LONGEST_ADDRESS and address.isprintable() and " " not in address):
        raise UsageError(f"An address has up to {LONGEST_ADDRESS:,} characters, and no spaces.")
    try:
        target = Target(_kind_of(address), address)
        has_host = target.is_mailbox or (target.parts.hostname and target.parts.port != 0)
    except ValueError:
        raise UsageError("The address has a malformed host or port.") from None
    if kind and (wanted := choose(ChannelKind, kind, "kind of channel")) != target.kind:
        fits = target.is_http and wanted not in (ChannelKind.EMAIL, ChannelKind.WHATSAPP)
        target = Target(wanted, address)
        if not fits:
            raise target.misshapen()
    if not has_host:
        raise target.misshapen()
    _check_options(target)
    return target


def is_teams_path(path: str) -> bool:
    return path.removesuffix("/").endswith("/triggers/manual/paths/invoke")


def _kind_of(address: str) -> ChannelKind:
    if _MAILBOX.fullmatch(address):
        return ChannelKind.EMAIL
    parts = urlsplit(address)
    if parts.scheme in _SCHEMES:
        return _SCHEMES[parts.scheme]
    if parts.scheme not in ("http", "https"):
        raise UsageError(
            "Give an e-mail address, the https:// address of a Slack, Teams or other webhook or of an "
            f"ntfy topic, or {FORMS[ChannelKind.WHATSAPP]}."
        )
    if is_teams_path(parts.path):
        return ChannelKind.TEAMS
    hosts = {"hooks.slack.com": ChannelKind.SLACK, "ntfy.sh": ChannelKind.NTFY}
    return hosts.get(parts.hostname or "", ChannelKind.WEBHOOK)


def _check_options(target: Target) -> None:
    if target.kind == ChannelKind.WEBHOOK or (target.kind == ChannelKind.TEAMS and target.is_http):
        return  # its query is the receiver's, and apprise never reads it
    allowed = _OPTIONS[target.kind]
    # Apprise starts the query at the first ? even after a #, and splits it at ; too.
    query = target.address.partition("?")[2].replace(";", "&")
    if any(name not in allowed for name, _ in parse_qsl(query, keep_blank_values=True)):
        takes = f"only the options {', '.join(sorted(allowed))}" if allowed else "no options"
        raise UsageError(f"A {target.kind} address takes {takes}.")
