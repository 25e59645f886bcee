import pytest
from harness import app_test

from memviz import language

CATALOGUE = """
msgid "Home"
msgstr "Início"

#, fuzzy
msgid "Story"
msgstr "Rascunho"
"""


@pytest.fixture
def catalogues(monkeypatch, tmp_path):
    for code in ("pt-BR", "pt_PT", "zh", "klingon"):
        (tmp_path / f"{code}.po").write_text(CATALOGUE, "utf-8")
    monkeypatch.setattr(language, "LOCALE", tmp_path)
    for cached in (language.languages, language._catalogue):
        cached.cache_clear()
    yield
    for cached in (language.languages, language._catalogue):
        cached.cache_clear()


def test_a_browsers_language_finds_the_closest_catalogue(catalogues):
    wishes = {
        "pt-br": "pt-BR",
        "pt-PT": "pt_PT",
        "pt": "pt-BR",
        "zh-Hans-CN": "zh",
        "en-GB": "en",
        "fr": None,
        "": None,
    }
    assert {wish: language.closest(wish) for wish in wishes} == wishes


def test_a_regions_catalogue_serves_the_pages_and_is_named_in_the_menu(catalogues):
    app = app_test("story", language="pt-BR")
    app.session_state["menu"] = True
    app.run()
    assert not app.exception
    (names,) = (group.options for group in app.get("button_group") if group.key.startswith("language"))
    assert names == ["English", "klingon", "português (Brasil)", "português (Portugal)", "中文"]


def test_a_fuzzy_entry_is_not_used(catalogues):
    language.current.set("pt-BR")
    assert (language._("Home"), language._("Story")) == ("Início", "Story")
