import pytest

from evigraph.core.errors import UsageError
from evigraph.core.settings import load_settings
from evigraph.providers import vault


def test_only_the_home_that_encrypted_a_text_can_read_it(tmp_path):
    ours, theirs = (load_settings(home=tmp_path / name) for name in ("ours", "theirs"))

    token = vault.encrypt(ours, "mailto://user:pässword@mail.example")

    assert vault.decrypt(ours, token) == "mailto://user:pässword@mail.example"
    assert (ours.home / vault.SECRET_FILE).stat().st_mode & 0o777 == 0o600
    with pytest.raises(UsageError, match="another secret"):
        vault.decrypt(theirs, token)


def test_homes_with_one_secret_sign_alike_but_not_across_purposes(tmp_path):
    first, second = (load_settings(home=tmp_path / name, secret_key="s" * 32) for name in "ab")

    assert vault.sign(first, "share", "report") == vault.sign(second, "share", "report")
    assert vault.sign(first, "share", "report") != vault.sign(first, "sign-in", "report")
