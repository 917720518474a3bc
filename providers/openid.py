"""Asks an OpenID Connect provider who someone is: the code flow, with PKCE."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client

from ..core.errors import ForbiddenError, ProviderError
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


def identify(settings: Settings, attempt: Attempt, code: str) -> str:
    """Whom the provider vouches for. Authlib checks the signature, issuer, audience, age and nonce."""
    provider = _provider(settings)
    with _explained(settings):
        token = provider.fetch_access_token(
            attempt["callback"], code=code, code_verifier=attempt["code_verifier"]
        )
        claims = provider.parse_id_token(token, attempt["nonce"])
        if claims is None:
            raise ValueError("It sent no ID token.")
        if settings.oidc_claim in claims or "userinfo_endpoint" not in provider.server_metadata:
            return _name(claims, settings.oidc_claim)
        # In this flow, a provider may keep all but the subject out of the ID token.
        details = provider.userinfo(token=token)
        if details.get("sub") != claims["sub"]:
            raise ValueError("Its user info is about someone else.")
    return _name(details, settings.oidc_claim)


def _name(claims: Mapping[str, Any], claim: str) -> str:
    name = claims.get(claim)
    if not (name and isinstance(name, str)):
        raise ForbiddenError(f"Your provider did not give your {claim}. Tell whoever runs this server.")
    if claim == "email" and claims.get("email_verified") not in (True, "true"):
        raise ForbiddenError(f"Your provider has not verified that {name} is your address.")
    return name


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
