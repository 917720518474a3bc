import pytest

from evigraph.core.languages import languages_of

ENGLISH = "The tenant pays the rent on the first day of each month, and the landlord insures the building."
GERMAN = "Der Mieter zahlt die Miete am ersten Tag jedes Monats, und der Vermieter versichert das Gebäude."


@pytest.mark.parametrize(
    ("paragraphs", "language"),
    [
        (
            ["Rechnung 4471", "München, den 4. März 2025", "Der Betrag ist sofort und ohne Abzug fällig."],
            "de",
        ),
        (["Le loyer est payable le premier jour de chaque mois."], "fr"),
        (["家賃は毎月一日に支払う。"], "ja"),
        (["租金应于每月一日支付。"], "zh"),
        (["이 문서의 번역을 부탁합니다."], "ko"),
        (["Il vento della sera", "Il vento della sera is a 1974 Italian film."], "en"),
        (["Name: José García de la Cruz; City: León"] * 20, "en"),
        ([ENGLISH] * 20 + [GERMAN], "en"),
        (["α = 0.5", "", "12 345"], "en"),
    ],
)
def test_a_document_has_the_language_of_its_prose_and_not_of_its_names_or_quotations(paragraphs, language):
    assert languages_of(paragraphs) == [language] * len(paragraphs)


def test_each_paragraph_of_a_bilingual_document_has_its_own():
    assert languages_of([ENGLISH, GERMAN] * 3) == ["en", "de"] * 3
