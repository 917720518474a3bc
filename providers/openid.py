"""Asks an OpenID Connect provider who someone is: the code flow, with PKCE."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client

from ..core.errors import ProviderError
from ..core.identity import Identity
from ..core.ids import make_id
from ..core.settings import Settings

SECONDS_TO_WAIT = 15
Attempt = dict[str, str]  # what the browser keeps until it returns


class _Provider(OAuth2Mixin, OpenIDMixin, BaseApp):
    client_cls = OAuth2Client


def begin(settings: Settings, callback: str) -> tuple[str, Attempt]:
    """The provider's address to send the browser to."""
    with _explained(settings):
        attempt = _provider(settings).create_authorization_url(callback)
    return attempt.pop("url"), attempt | {"callback": callback}


def identify(settings: Settings, attempt: Attempt, code: str) -> Identity:
    """Whom the provider vouches for. Authlib checks the signature, issuer, audience, age and nonce."""
    provider, claim = _provider(settings), settings.oidc_claim
    with _explained(settings):
        token = provider.fetch_access_token(
            attempt["callback"], code=code, code_verifier=attempt["code_verifier"]
        )
        claims = details = provider.parse_id_token(token, attempt["nonce"])
        if claims is None or details is None:
            raise ValueError("It sent no ID token.")
        # A provider may keep all but the subject out of the ID token. Okta keeps `email_verified` out.
        if _is_vouched_for(claims, claim) is None and "userinfo_endpoint" in provider.server_metadata:
            details = provider.userinfo(token=token)
            if details.get("sub") != claims["sub"]:
                raise ValueError("Its user info is about someone else.")
    names = (each.get(name) for name in (claim, "preferred_username", "name") for each in (details, claims))
    return Identity(
        issuer=claims["iss"],
        account=make_id(claims["iss"], claims.get("tid"), claims["sub"]),
        name=next((each for each in names if each and isinstance(each, str)), "an account without a name"),
        is_verified=bool(_is_vouched_for(details, claim)),
    )


def _is_vouched_for(claims: Mapping[str, Any], claim: str) -> bool | None:
    """Whether the claim is verified, or None if these claims do not say. Entra says so in `xms_edov`."""
    if not (claims.get(claim) and isinstance(claims[claim], str)):
        return None
    verdict = claims.get("email_verified", claims.get("xms_edov")) if claim == "email" else True
    return None if verdict is None else verdict in (True, "true", "1")


def _provider(settings: Settings) -> _Provider:
    secret = settings.oidc_client_secret
    return _Provider(
        FrameworkIntegration("openid"),
        client_id=settings.oidc_client_id,
        client_secret=secret.get_secret_value() if secret else None,
        server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
        issuer=settings.oidc_issuer,
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "timeout": SECONDS_TO_WAIT,
        },
    )


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (AuthlibBaseError, httpx2.HTTPError, ValueError, RuntimeError) as error:
        raise ProviderError(f"Single sign-on through {settings.oidc_issuer} failed: {error}") from None
