"""Sets up apprise's plugin for a target, and says which host it will call."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from apprise import AppriseAsset, NotifyBase
from apprise.exception import AppriseException
from apprise.plugins.custom_json import NotifyJSON
from apprise.plugins.email import NotifyEmail
from apprise.plugins.ntfy import NotifyNtfy
from apprise.plugins.whatsapp import NotifyWhatsApp

from ...core.errors import UsageError
from ...core.settings import Settings
from .cards import Slack, Teams
from .targets import ChannelKind, Target

SECONDS_OF_SILENCE = 15
_TEAMS_PATH = re.compile(
    r"(?P<direct>/powerautomate/automations/direct(?:/cu/(?P<route>\d+))?)?"
    r"/workflows/(?P<workflow>[\w-]+)/triggers/manual/paths/invoke"
)
Plugged = tuple[Any, str | None]


def plug(settings: Settings, target: Target) -> Plugged:
    """The plugin and its host. The host is None where the operator chose it. Nothing is sent."""
    try:
        plugin, host = _PLUGS[target.kind](settings, target)
    except (AppriseException, TypeError, ValueError):
        raise target.misshapen() from None
    plugin.redirects = False
    plugin.socket_connect_timeout = plugin.socket_read_timeout = SECONDS_OF_SILENCE
    return plugin, host


def _made(plugin: type[NotifyBase], url: str, **options: Any) -> Any:
    parsed = plugin.parse_url(url)
    if not parsed:
        raise ValueError
    return plugin(**parsed | options, asset=_asset())


def _asset() -> AppriseAsset:
    return AppriseAsset(app_id="evigraph", app_desc="evigraph", image_url_mask="", image_url_logo="")


def _email(settings: Settings, target: Target) -> Plugged:
    if not target.is_mailbox:
        plugin = _made(NotifyEmail, target.address)
        if not plugin.targets:
            raise ValueError
        return plugin, plugin.smtp_host
    if not settings.smtp_url:
        raise UsageError("There is no mail server to send through. The operator sets EVIGRAPH_SMTP_URL.")
    try:
        return _made(NotifyEmail, settings.smtp_url.get_secret_value(), targets=[target.address]), None
    except (AppriseException, TypeError, ValueError):
        raise UsageError(
            "EVIGRAPH_SMTP_URL should look like mailtos://user:password@host?from=name@example.com."
        ) from None


def _slack(settings: Settings, target: Target) -> Plugged:
    parts = target.parts
    if target.is_http:
        *start, team, bot, secret = parts.path.rstrip("/").split("/")
        service = f"{parts.scheme}://{parts.netloc}{'/'.join(start)}"
    else:
        team, bot, secret = f"{parts.netloc}{parts.path}".rstrip("/").split("/")
        service = Slack.webhook_url
    plugin: Any = Slack(token_a=team, token_b=bot, token_c=secret, use_blocks=True, asset=_asset())
    plugin.webhook_url = service
    plugin.template = True  # only then does it ask `gen_payload` for the card
    return plugin, _host(urlsplit(service))


def _teams(settings: Settings, target: Target) -> Plugged:
    parts, address = target.parts, target.address
    if target.is_http:
        path = _TEAMS_PATH.fullmatch(parts.path)
        # apprise would send to the same host by HTTPS.
        if not path or parts.scheme != "https":
            raise ValueError
        route = f"&pa=yes&route={path['route'] or ''}" if path["direct"] else ""
        address = f"workflows://{parts.netloc}/{path['workflow']}/?{parts.query}{route}"
    plugin = _made(Teams, address)
    return plugin, plugin.host.strip("[]")


def _webhook(settings: Settings, target: Target) -> Plugged:
    parts = target.parts
    plugin: Any = NotifyJSON(
        host=f"[{_host(parts)}]" if ":" in _host(parts) else _host(parts),
        port=parts.port,
        secure=parts.scheme in ("https", "jsons"),
        user=parts.username and unquote(parts.username),
        password=parts.password and unquote(parts.password),
        params=dict(parse_qsl(parts.query, keep_blank_values=True)),
        asset=_asset(),
    )
    plugin.fullpath = parts.path
    return plugin, _host(parts)


def _ntfy(settings: Settings, target: Target) -> Plugged:
    if target.is_http:
        plugin = _made(NotifyNtfy, f"ntfy{target.address[len('http') :]}", include_image=False)
    else:
        plugin = _made(NotifyNtfy, target.address, include_image=False)
    is_public = plugin.mode == "cloud"
    # Apprise takes a host without a topic for a topic of the public service, which anyone can read.
    if not plugin.topics or (is_public and not target.parts.path.strip("/")):
        raise ValueError
    return plugin, _host(urlsplit(plugin.cloud_notify_url)) if is_public else plugin.host.strip("[]")


def _whatsapp(settings: Settings, target: Target) -> Plugged:
    plugin = _made(NotifyWhatsApp, target.address)
    if not plugin.targets:
        raise ValueError
    if settings.whatsapp_base_url:
        plugin.notify_url = settings.whatsapp_base_url.rstrip("/") + "/{fb_ver}/{phone_id}/messages"
        return plugin, None
    return plugin, _host(urlsplit(plugin.notify_url))


def _host(parts: SplitResult) -> str:
    return parts.hostname or ""


_PLUGS: dict[ChannelKind, Callable[[Settings, Target], Plugged]] = {
    ChannelKind.EMAIL: _email,
    ChannelKind.SLACK: _slack,
    ChannelKind.TEAMS: _teams,
    ChannelKind.WEBHOOK: _webhook,
    ChannelKind.NTFY: _ntfy,
    ChannelKind.WHATSAPP: _whatsapp,
}
