"""A fictional firm that keeps its documents in several languages."""

import pytest

from evigraph.core.errors import DownloadError
from evigraph.extraction.claims.vetting import Grounds, Standing
from evigraph.providers.local import choice

ENGLISH = {
    "parking.md": "# Parking\n\nVisitors park behind the warehouse. Staff need a permit from reception.",
    "crane.md": "# Crane\n\nThe harbour crane lifts forty tonnes. It is inspected every spring.",
}
FOREIGN = {
    "urlaub.md": "# Urlaub\n\nAlle Beschäftigten haben Anspruch auf 28 Tage bezahlten Urlaub im Jahr. "
    "Die Verträge werden von der Personalabteilung verwahrt.",
    "yachin.txt": "事務所の家賃は月額50万円です。毎月末日までに支払います。",
    "request.txt": "이 문서의 번역을 부탁합니다.",
    "signed.txt": "บริษัทได้ลงนามในสัญญาเมื่อวานนี้",
    "notice.txt": "وقّعت الشركةُ العَقْد أمس.",
}
SECOND_VECTORS = "MATCH (p:Passage {workspace: $workspace}) RETURN count(p.multilingual_embedding) AS n"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    for name, text in (ENGLISH | FOREIGN).items():
        (folder / name).write_text(text, encoding="utf-8")
    return {name: folder / name for name in ENGLISH | FOREIGN}


@pytest.fixture(scope="module")
def mixed(open_workspace, files):
    graph = open_workspace(workers=1)
    graph.ingest(*files.values())
    return graph


@pytest.mark.parametrize(
    ("word", "document"),
    [
        ("Vertrag", "urlaub.md"),
        ("家賃", "yachin.txt"),
        ("번역", "request.txt"),
        ("สัญญา", "signed.txt"),
        ("العقد", "notice.txt"),
    ],
)
def test_a_keyword_is_found_as_its_script_needs(mixed, word, document):
    assert [hit.document for hit in mixed.search(word, mode="keyword")] == [document]


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Wie viele Urlaubstage haben die Beschäftigten?", "28 Tage"),
        ("How much is the rent for the office?", "50万円"),
        ("Combien de tonnes la grue du port peut-elle soulever ?", "forty tonnes"),
    ],
)
def test_a_question_is_answered_in_its_language_and_across(mixed, question, said):
    assert said in mixed.ask(question).answer


def test_what_no_document_says_is_declined(mixed):
    assert mixed.ask("Wer hat die Firma gegründet?").answer is None


def test_an_english_workspace_takes_the_other_models_only_when_it_needs_them(open_workspace, files, mixed):
    graph, question = open_workspace(workers=1), "How much can the harbour crane lift?"
    graph.ingest(*(files[name] for name in ENGLISH))
    answer = graph.ask(question)
    assert graph.query(SECOND_VECTORS) == [{"n": 0}]
    assert mixed.ask(question).answer == answer.answer

    assert graph.search("Где паркуются посетители?", mode="vector")[0].document == "parking.md"
    assert graph.query(SECOND_VECTORS) == [{"n": 2}]
    assert graph.ask(question) == answer


def test_an_embedding_model_that_the_user_set_is_the_only_one(open_workspace, files, settings):
    graph = open_workspace(workers=1, embedding_model=settings.embedding_model)
    graph.ingest(files["urlaub.md"])

    assert graph.query(SECOND_VECTORS) == [{"n": 0}]
    assert graph.search("bezahlter Urlaub", mode="vector")[0].document == "urlaub.md"


def test_without_the_multilingual_reranker_the_embedder_ranks(mixed, monkeypatch, caplog):
    def refuse(downloads, name, max_tokens, load=choice.load_encoder):
        if name == "absent":
            raise DownloadError("Could not get the model.")
        return load(downloads, name, max_tokens)

    monkeypatch.setitem(choice.MULTILINGUAL, "reranking_model", "absent")
    monkeypatch.setattr(choice, "load_encoder", refuse)

    assert mixed.search("How many days of paid holiday do we get?")[0].document == "urlaub.md"
    assert "The embedder will rank" in caplog.text


@pytest.mark.long
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Employees get 28 days of paid leave a year.", "agrees"),
        ("Die Beschäftigten haben 30 Tage bezahlten Urlaub im Jahr.", "contradicts"),
        ("Die Beschäftigten haben mehr als 20 Tage bezahlten Urlaub im Jahr.", "unknown"),
        ("The contracts are not kept by the personnel department.", "contradicts"),
        ("Die Kantine öffnet um 11 Uhr.", "unknown"),
    ],
)
def test_a_claim_is_checked_in_its_language_and_across(mixed, claim, verdict):
    assert mixed.check(claim).verdict == verdict


@pytest.mark.long
def test_a_models_sentence_in_the_questions_language_is_borne_out_by_an_english_quote(settings):
    grounds = Grounds(["The harbour crane lifts 40 tonnes."])
    chosen = settings.model_copy(update={"languages": "de"})

    assert grounds.vet("Der Kran im Hafen hebt 40 Tonnen.", chosen) is Standing.SUPPORTED
    assert grounds.vet("Der Kran im Hafen hebt 60 Tonnen.", chosen) is not Standing.SUPPORTED
