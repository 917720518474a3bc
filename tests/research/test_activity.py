from evigraph.providers.activity import ActivityLog, Query


def test_searches_unanswered_questions_and_used_documents_are_recorded(company):
    ActivityLog(company.settings.home, "company").forget_all()

    company.search("hotel allowance", k=1, mode="keyword", documents=["travel-policy-2025.md"])
    company.search("Hotel allowance", k=1, mode="keyword", documents=["travel-policy-2025.md"])
    company.ask("Who founded Zorblatt Industries?")

    activity = company.activity()
    assert activity.queries[0] == Query("Hotel allowance", 2)
    assert activity.unanswered == [Query("Who founded Zorblatt Industries?", 1)]
    assert [(use.document, use.times) for use in activity.documents] == [("travel-policy-2025.md", 2)]


def test_a_question_that_was_answered_later_is_no_longer_unanswered(tmp_path):
    log = ActivityLog(tmp_path, "acme")

    log.record("ask", "Who?", [])
    log.record("ask", "Who?", ["a"])

    assert (log.unanswered(0, 10), log.commonest(0, 10)) == ([], [Query("Who?", 2)])
