"""Encrypts and signs with the installation's secret, which is kept out of the graph and so from Cypher."""

import base64
import hmac
import secrets

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from ..core.errors import UsageError
from ..core.settings import Settings

SECRET_FILE = "secret.key"


def encrypt(settings: Settings, text: str) -> str:
    return _cipher(settings).encrypt(text.encode()).decode()


def decrypt(settings: Settings, token: str) -> str:
    try:
        return _cipher(settings).decrypt(token).decode()
    except InvalidToken:
        raise UsageError(
            f"A stored key or address was encrypted with another secret. Bring back the home's {SECRET_FILE} "
            "or EVIGRAPH_SECRET_KEY, or enter it again."
        ) from None


def sign(settings: Settings, purpose: str, message: str) -> str:
    """A signature is good for its purpose alone. Check one with `hmac.compare_digest`."""
    return hmac.new(_key_for(settings, purpose), message.encode(), "sha256").hexdigest()


def _cipher(settings: Settings) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(_key_for(settings, "encryption")))


def _key_for(settings: Settings, purpose: str) -> bytes:
    return hmac.digest(_secret(settings).encode(), purpose.encode(), "sha256")


def _secret(settings: Settings) -> str:
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    path = settings.home / SECRET_FILE
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(32), encoding="ascii")
        return path.read_text(encoding="ascii")
