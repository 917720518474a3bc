import pytest

from evigraph.extraction.language.dates import find_dates
from evigraph.extraction.language.numbers import find_figures


@pytest.mark.parametrize(
    "text",
    [
        "München, den 4. März 2025",
        "Madrid, a 4 de marzo de 2025",
        "Договор от 4 марта 2025 г.",
        "Budapest, 2025. március 4.",
        "签订于2025年3月4日",
        "2025년 3월 4일에 체결",
        "ลงนามเมื่อ 4 มีนาคม 2568",
        "في ٤ مارس ٢٠٢٥",
    ],
)
def test_a_date_is_read_in_its_language(text):
    assert [(str(each.value.start), each.value.precision) for each in find_dates(text)] == [
        ("2025-03-04", "day")
    ]


@pytest.mark.parametrize("text", ["The Mars 2020 rover landed.", "They won 3 set 2020", "4. listopada 2020"])
def test_a_word_that_is_a_month_only_elsewhere_or_is_two_months_is_none(text):
    assert {each.value.precision for each in find_dates(text)} == {"year"}


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Der Betrag von 1.250,00 € ist nach 30 Tagen fällig.", [(1250, "EUR"), (30, "days")]),
        ("Mit 1.250 Leuten stieg er um 3,5 % auf 4,2 Mio. Euro.", [(1250, None), (3.5, "%"), (4.2e6, "EUR")]),
        ("Le chantier a coûté 3 millions d'euros en 12 mois.", [(3e6, "EUR"), (12, "months")]),
        ("Сумма договора составляет 1,5 млн рублей.", [(1.5e6, "RUB")]),
        ("契約金額は1億2000万円です。", [(1.2e8, "JPY")]),
        ("2 days ago", [(2, "days")]),
        ("The rate was 1.250% on 1,250 loans.", [(1.25, "%"), (1250, None)]),
    ],
)
def test_figures_are_read_in_their_language(text, figures):
    assert [(each.value, each.unit) for each in find_figures(text)] == figures


def test_the_documents_language_settles_a_figure_that_stands_alone(extracted):
    text = "Die folgende Tabelle zeigt, wie viele Pumpen wir verkauft haben.\n\n| Werk | Stück |\n|-|-|\n"
    [table] = extracted(text + "| Kiel | 1.251 |\n| Ulm | 2.304 |").tables

    assert [cell.value for cell in table.cells if cell.value] == [1251, 2304]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Weber zahlt z. B. am 4. März ca. 40 Euro. ", "Danach endet der Vertrag ohne weitere Frist."],
        ["合同于三月签订。", "他说：“租金不变。”", "期限为两年。"],
        ["هل انتهى العقد؟ ", "نعم، انتهى العقد أمس."],
    ],
)
def test_sentences_end_where_their_language_ends_them(extracted, sentences):
    [passage] = extracted("".join(sentences), "note.txt").passages

    assert passage.sentence_starts == tuple(passage.text.index(each.strip()) for each in sentences)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("王伟于2019年加入华为技术有限公司，目前在深圳负责采购业务。", {"王伟", "华为技术有限公司", "深圳"}),
        ("Иван Петров подписал договор с компанией Газпром.", {"Иван Петров", "Газпром"}),
        (
            "Klaus Brandt zahlt die Miete und die Nebenkosten für das Büro in Hamburg.",
            {"Klaus Brandt", "Hamburg"},
        ),
    ],
)
def test_names_are_found_in_other_scripts_and_german_nouns_are_none(extracted, text, names):
    mentions = extracted(text, "note.txt", extractor="local").mentions

    assert {each.name for each in mentions if each.value is None} == names
