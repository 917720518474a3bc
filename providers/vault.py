"""Encrypts and signs with the installation's secret, which is kept out of the graph and so from Cypher."""

import base64
import hmac
import secrets
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from filelock import FileLock

from ..core.errors import UsageError
from ..core.settings import Settings

SECRET_FILE = "secret.key"
EARLIER_SECRETS_FILE = "earlier-secrets.key"  # of restored backups, one a line. They only decrypt.


def encrypt(settings: Settings, text: str) -> str:
    return seal(settings, text.encode()).decode()


def decrypt(settings: Settings, token: str) -> str:
    return unseal(settings, token.encode()).decode()


def seal(settings: Settings, content: bytes) -> bytes:
    return _cipher(settings).encrypt(content)


def unseal(settings: Settings, token: bytes) -> bytes:
    try:
        return _cipher(settings).decrypt(token)
    except InvalidToken:
        raise UsageError(
            f"A stored key or address was encrypted with another secret. Bring back the home's {SECRET_FILE} "
            "or EVIGRAPH_SECRET_KEY, or enter it again."
        ) from None


def sign(settings: Settings, purpose: str, message: str) -> str:
    """Sign a message for one purpose alone. Check a signature with `hmac.compare_digest`."""
    return hmac.new(_key_for(secret(settings), purpose), message.encode(), "sha256").hexdigest()


def fingerprint(settings: Settings) -> str:
    """Hash the secret, which tells whether two installations have the same one, and nothing more."""
    return sign(settings, "fingerprint", "")


def adopt_secrets(settings: Settings, other_home: Path, keep_own: bool) -> None:
    """What either home has encrypted stays readable. Unless `keep_own`, the other's secret now signs."""
    own, theirs = settings.home / SECRET_FILE, _lines(other_home / SECRET_FILE)
    earlier = settings.home / EARLIER_SECRETS_FILE
    with FileLock(own.with_suffix(".lock")):
        every = {*_lines(own), *_lines(earlier), *theirs, *_lines(other_home / EARLIER_SECRETS_FILE)}
        in_use = (_lines(own) or theirs) if keep_own else (theirs or _lines(own))
        if settings.secret_key or every - set(in_use):
            _write_privately(earlier, sorted(every))
        _write_privately(own, in_use)


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="ascii").split() if path.exists() else []


def _write_privately(path: Path, lines: list[str]) -> None:
    if lines:
        draft = path.with_suffix(".draft")
        draft.touch(mode=0o600)
        draft.write_text("\n".join(lines), encoding="ascii")
        draft.replace(path)


def _cipher(settings: Settings) -> MultiFernet:
    known = [secret(settings), *_lines(settings.home / EARLIER_SECRETS_FILE)]
    return MultiFernet([Fernet(base64.urlsafe_b64encode(_key_for(each, "encryption"))) for each in known])


def _key_for(root: str, purpose: str) -> bytes:
    return hmac.digest(root.encode(), purpose.encode(), "sha256")


def secret(settings: Settings) -> str:
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    path = settings.home / SECRET_FILE
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(32), encoding="ascii")
        return path.read_text(encoding="ascii")
