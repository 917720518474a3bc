"""Sets up apprise's plugin for a target, and says which host it will call."""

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
from .cards import Slack, Teams, Workflow, slack_variables, teams_card
from .message import Message
from .targets import ChannelKind, Target, is_teams_path

SECONDS_OF_SILENCE = 15
IMPLICIT_TLS_PORT = 465
WHATSAPP_TEMPLATE = "evigraph_alert"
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
        plugin = _mail_server(target.address)
        if not plugin.targets:
            raise ValueError
        return plugin, plugin.smtp_host
    if not settings.smtp_url:
        raise UsageError("There is no mail server to send through. The operator sets EVIGRAPH_SMTP_URL.")
    try:
        return _mail_server(settings.smtp_url.get_secret_value(), targets=[target.address]), None
    except (AppriseException, TypeError, ValueError):
        raise UsageError(
            "EVIGRAPH_SMTP_URL should look like mailtos://user:password@host?from=name@example.com."
        ) from None


def _mail_server(url: str, **options: Any) -> Any:
    """Set up the mail plugin. On port 465 TLS comes first, where Apprise would wait for plain text."""
    parsed = NotifyEmail.parse_url(url) or {}
    if parsed.get("port") == IMPLICIT_TLS_PORT and not parsed.get("secure_mode"):
        options["secure_mode"] = "ssl"
    return _made(NotifyEmail, url, **options)


def _slack(settings: Settings, target: Target) -> Plugged:
    parts = target.parts
    if target.is_http and parts.path.startswith(("/triggers/", "/workflows/")):
        return _workflow(target, slack_variables)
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
    if not target.is_http:
        plugin = _made(Teams, target.address)
        return plugin, plugin.host.strip("[]")
    if not (is_teams_path(target.parts.path) and target.parts.scheme == "https"):
        raise ValueError
    return _workflow(target, teams_card)


def _workflow(target: Target, payload_of: Callable[[Message], dict[str, Any]]) -> Plugged:
    return Workflow(target.address, payload_of), _host(target.parts)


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
        return _ntfy_at(target.parts)
    plugin = _made(NotifyNtfy, target.address, include_image=False)
    is_public = plugin.mode == "cloud"
    # Apprise takes a host without a topic for a topic of the public service, which anyone can read.
    if not plugin.topics or (is_public and not target.parts.path.strip("/")):
        raise ValueError
    return plugin, _host(urlsplit(plugin.cloud_notify_url)) if is_public else plugin.host.strip("[]")


def _ntfy_at(parts: SplitResult) -> Plugged:
    """Set up ntfy with the path's last part as the topic. Apprise would take a proxy's prefix for one too."""
    prefix, _, topic = parts.path.rstrip("/").rpartition("/")
    url = parts._replace(scheme="ntfy", path=f"/{topic}").geturl()
    plugin = _made(NotifyNtfy, url, include_image=False, mode="private")
    if plugin.topics != [topic]:
        raise ValueError
    # Only in this mode does it post to an address of our choosing.
    plugin.mode = "cloud"
    plugin.cloud_notify_url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{prefix}/"
    return plugin, _host(parts)


def _whatsapp(settings: Settings, target: Target) -> Plugged:
    """Always by a template. Meta accepts free text, and drops it unless the recipient has just written."""
    usual = {"template": WHATSAPP_TEMPLATE, "template_mapping": {"body": "1"}}
    plugin = _made(NotifyWhatsApp, target.address, **({} if target.parts.password else usual))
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
