"""Someone as a provider of single sign-on knows them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Identity:
    """An account at a sign-on provider.

    `account` stands for the issuer, tenant and subject. `name` proves nothing unless it `is_verified`.
    """

    issuer: str
    account: str
    name: str
    is_verified: bool
