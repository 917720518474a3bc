import pytest

from evigraph.extraction.masking import find_secrets, masked
from evigraph.extraction.readers import read

# Put together here, so that no scanner takes this file for a leak.
TOKEN, KEY = "ghp" + "_" + "a1B2" * 9, "MIIEvQ" + "k9Zx" * 14
PEM = "-----{} PRIVATE" + " KEY-----"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("export DB_PASSWORD=zorblatt", "zorblatt"),
        ('PASSWORD="open sesame now" ./run', "open sesame now"),
        ("mysql --password=zorblatt -h db.example.com", "zorblatt"),
        ('{"apiKey": "k3y-0f-mine"}', "k3y-0f-mine"),
        ("Log in as ida. Password: Tr0ub4dor&3, then press Enter.", "Tr0ub4dor&3"),
        ("The wifi password is sunny2025.", "sunny2025"),
        ("psql postgres://ida:zorblatt@db.corp.test/main", "zorblatt"),
        (f"curl -H 'Authorization: Bearer {TOKEN}'", TOKEN),
        (f"{PEM.format('BEGIN')} {KEY} {PEM.format('END')}", KEY),
    ],
)
def test_a_secret_is_found(text, secret):
    assert find_secrets(text) == {secret}


@pytest.mark.parametrize(
    "text",
    [
        "Password: must have twelve characters. The password is changed every 90 days.",
        "Secretary: A.Smith2. SECRETARY: J2Jones. Tokens: 1,200,000. Tokenizer: GPT2Tokenizer",
        'PASSWORD="$FROM_VAULT" TOKEN=${CI_TOKEN} SECRET=<yours> API_KEY={{key}}',
        "connect(password=password, token=self.token2, secret=load_secret2())",
        "See https://wiki.corp.test:8443/reset-password?user=ida@corp.test",
    ],
)
def test_prose_and_variables_are_left_alone(text):
    assert find_secrets(text) == set()


def test_a_secret_in_a_table_is_masked_in_its_row_and_in_its_cell():
    reading = masked(read("logins.csv", b"System,User,Password\nWiki,ida,Tr0ub4dor\nMail,rui,c0rrecth0rse\n"))

    rows = [block for block in reading.blocks if block.table]
    assert rows[0].text.endswith("Password: *********") and rows[0].table is rows[1].table
    assert "Tr0ub4dor" not in str(rows[0].table.cells) and "2 in all" in reading.warnings[0]
