from harness import app_test, html_of

from memviz.ui.hops import UNFORCED

OPEN = {"model": "memn2n-paper-2", "view": {"what-if": True}}


def force_menu(app, hop):
    return next(menu for menu in app.selectbox if menu.key.startswith(f"force-{hop}"))


def test_one_force_can_be_removed_by_itself():
    app = app_test("hops", forced={0: 3, 1: 1}, **OPEN)
    force_menu(app, 0).set_value(UNFORCED).run()
    assert app.session_state.document.forced == {1: 1}


def test_a_force_that_cannot_act_is_neither_offered_nor_claimed():
    app = app_test("hops", forced={0: 3, 2: 0}, hidden=(3,), **OPEN)
    assert [option.split(".")[0] for option in force_menu(app, 0).options] == ["its own choice", "1", "2", "3", "5"]
    assert force_menu(app, 0).index == 0
    assert "hidden" in html_of(app) and "forced" not in html_of(app)
