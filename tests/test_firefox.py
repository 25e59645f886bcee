from firefox import ARROW_RIGHT, PAGE_DOWN, firefox


def test_the_main_path_in_firefox(server, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(server.address("?lang=en"))
        tab.wait_for(".stage .result", "?")
        tab.wait_for("[data-test-script-state=notRunning]")
        tab.press(PAGE_DOWN * 20)
        tab.wait_for(".stage .result", "playground")

        tab.click("header a", "Story")
        tab.click("textarea")
        tab.evaluate("find('textarea').select()")
        tab.press("Mia went to the porch. Where is Mia?")
        tab.wait_for(".stage .question", "Where is Mia?")
        tab.wait_for(".stage .result", "porch")

        tab.click("header a", "Hops")
        tab.wait_for(".js-plotly-plot .ytick", "porch")
        tab.press(ARROW_RIGHT)
        tab.wait_for(".stage[data-phase=score]")
        tab.open(tab.evaluate("location.href")["value"])
        tab.wait_for(".stage[data-phase=score]", "porch")

        tab.click("header a", "Home")
        tab.click(".st-key-start-five button")
        tab.wait_for("p.lesson", "1/")
        tab.wait_for(".stage .question", "football")
        tab.click(".st-key-lesson-end button")
        tab.wait_for(".stage .question", "Where is Mia?")
        assert tab.errors == []
