import threading


def test_verified_sentences_arrive_before_the_reply_is_finished(company_with_key, stand_in):
    arrived, were_early, sentences = threading.Event(), [], []
    stand_in.before_last_chunk = lambda: were_early.append(arrived.wait(60))

    def script(call):
        written = [
            "The audit is not by Priya Raman.",
            "Priya Raman wrote the audit.",
            "Priya Raman is the Safety Lead.",
        ]
        cites = [call.id_of("By Priya Raman")]
        return call.reply(
            {"sentences": [{"text": text, "cites": cites} for text in written], "short_answer": None}
        )

    def on_sentence(sentence):
        sentences.append(sentence)
        arrived.set()

    stand_in.script = script

    answer = company_with_key.ask("Who is the author of the safety audit?", on_sentence=on_sentence)

    assert (sentences, were_early) == (["Priya Raman wrote the audit [1]."], [True])
    assert answer.text == "Priya Raman wrote the audit [1]. Priya Raman is the Safety Lead [1]."
    assert any(each.purpose == "answer" and each.output_tokens for each in company_with_key.costs())
