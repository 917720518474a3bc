import pytest

from evigraph.api import UsageError
from evigraph.core.settings import load_settings
from evigraph.providers.llm.catalogue import Provider
from evigraph.providers.llm.ledger import Ledger
from evigraph.providers.llm.vendors import Vendors
from evigraph.research.panel.planning import PanelOrder, planned
from evigraph.research.panel.record import InputContext

ALL = "claude gemini gpt glm perplexity"


@pytest.fixture
def plan(vendors, tmp_path):
    def plan_with(prompt="What do cranes cost?", keys=ALL, **options):
        settings = load_settings(home=tmp_path, **vendors.addresses)
        keyed = Vendors(
            settings, {Provider(each): vendors.key for each in keys.split()}, Ledger(tmp_path, "w")
        )
        return planned(PanelOrder(prompt, **options), keyed)

    return plan_with


def seated(panel):
    return " ".join(each.provider for each in panel.results)


@pytest.mark.parametrize(
    ("wish", "providers", "writer"),
    [
        ("use Claude and Gemini, and let Gemini write it up", "claude gemini", "gemini-4-hydrogen"),
        ("ChatGPT, Perplexity and GLM please", "gpt perplexity glm", "gpt-6.2-sol"),
        ("all but GLM", "claude gemini gpt perplexity", "claude-sonnet-5-5"),
        ("everyone except Claude and Google", "gpt glm perplexity", "gpt-6.2-sol"),
        ("Don't use Claude or GPT.", "gemini glm perplexity", "gemini-4-hydrogen"),
        ("without GLM, with Claude", "claude", "claude-sonnet-5-5"),
        ("Claude, not GPT", "claude", "claude-sonnet-5-5"),
        ("Opus and Gemini Flash; synthesis by GPT", "claude gemini", "gpt-6.2-sol"),
        ("gpt deep research", "gpt", "gpt-6.2-sol"),
        ("Let gpt-6-luna merge the results", ALL, "gpt-6-luna"),
    ],
)
def test_code_reads_plain_words_without_a_call(wish, providers, writer, plan, vendors):
    panel, is_sure = plan(using=wish)

    assert (seated(panel), panel.synthesis_model, is_sure, vendors.calls) == (providers, writer, True, [])


def test_a_prompt_can_choose_but_one_about_models_does_not(plan):
    assert seated(plan("What do cranes cost? Use Claude and GLM.")[0]) == "claude glm"
    for refusal in ("Do not use GLM.", "Please don't use GLM.", "Exclude GLM.", "All but GLM."):
        assert seated(plan(f"What do cranes cost? {refusal}")[0]) == "claude gemini gpt perplexity"
    assert seated(plan("Please research OpenAI and Anthropic.")[0]) == ALL
    assert seated(plan("Compare the prices of Claude and GLM. Have Google and OpenAI cut theirs?")[0]) == ALL


def test_other_words_go_to_a_model_and_its_doubt_or_failure_leaves_a_draft(plan, vendors):
    vendors.script = lambda call: call.reply({"models": ["gpt-6-luna"], "is_sure": True})
    panel, is_sure = plan(using="the cheapest one")
    assert ([each.model for each in panel.results], is_sure) == (["gpt-6-luna"], True)

    vendors.reset()
    assert not plan(using="Claude and Grok")[1]
    assert not plan(using="use Claude and Gemini to write a report")[1]
    vendors.fail("claude")
    panel, is_sure = plan(using="Claude and Grok")
    assert (seated(panel), is_sure) == ("claude", False) and "not clear" in panel.notes[0]


@pytest.mark.parametrize(
    ("wish", "note"),
    [
        ("Claude and Gemini", "no key for Gemini"),
        ("Claude, and let Perplexity write it up", "cannot write"),
        ("Sonnet and Opus", "one model of a provider"),
        ("no Claude and no Perplexity", "leaves no model"),
    ],
)
def test_a_wish_that_cannot_be_granted_leaves_a_draft(wish, note, plan):
    panel, is_sure = plan(using=wish, keys="claude perplexity")

    assert not is_sure and note in panel.notes[0]


def test_without_a_choice_each_provider_with_a_key_is_asked(plan):
    assert seated(plan(keys="glm gpt")[0]) == "gpt glm"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"keys": ""}, "needs a provider's key"),
        ({"models": ["gpt"], "keys": "claude"}, "Set OPENAI_API_KEY"),
        ({"models": ["claude", "claude-opus-5-5"]}, "one model of a provider"),
        ({"models": ["grok"]}, "no model grok"),
        ({"models": ["perplexity"]}, "None of these models can write"),
        ({"synthesis_model": "o3-deep-research"}, "cannot write the synthesis"),
        ({"prompt": " ? "}, "empty"),
        ({"prompt": "x" * 20_001}, "20,001 characters"),
        ({"contexts": [InputContext("", "x")] * 6}, "5 contexts at most"),
        ({"contexts": [InputContext("Memo", "x" * 60_001)]}, "Memo has 60,001 characters"),
        ({"contexts": [InputContext("Memo", "x")] * 2}, "Memo is taken"),
    ],
)
def test_a_wrong_order_is_refused_with_the_cause(options, said, plan):
    with pytest.raises(UsageError, match=said):
        plan(**options)


@pytest.mark.parametrize(
    ("words", "options", "providers", "is_sure"),
    [
        ("Do not use GLM.", {"models": ALL.split()}, "claude gemini gpt perplexity", True),
        ("No GLM.", {"models": ["gpt", "glm"]}, "gpt", True),
        ("Use only Claude.", {"models": ALL.split()}, "claude", True),
        ("Do not use GLM.", {"using": "GPT and GLM"}, "gpt", True),
        ("", {"models": ["gpt", "glm"], "original_prompt": "Cranes? Skip GLM."}, "gpt", True),
        ("Use Google Trends data.", {"models": ["gpt"]}, "gpt", True),
        ("Do not use GLM.", {"models": ["glm"]}, "", False),
        ("Use Claude and GPT.", {"models": ["gpt"]}, "gpt", False),
        ("Do not use GLM.", {"synthesis_model": "glm"}, "claude gemini gpt perplexity", False),
    ],
)
def test_the_prompts_words_choose_among_the_models_that_are_listed(words, options, providers, is_sure, plan):
    panel, sure = plan(f"What does a crane cost? {words}", **options)

    assert (seated(panel), sure) == (providers, is_sure)
    assert not (panel.synthesis_model or "").startswith("glm")


def test_a_provider_that_is_left_out_is_not_asked_what_the_words_mean(plan, vendors):
    vendors.script = lambda call: call.reply({"models": ["claude", "gpt"], "is_sure": True})

    panel, _ = plan("What does a crane cost? Do not use Claude on this secret.")

    assert (seated(panel), [each.provider for each in vendors.calls]) == ("gpt", ["gemini"])
