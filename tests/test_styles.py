import re

from harness import ROOT


def test_no_underline_uses_the_shorthand_that_safari_drops():
    styles = "\n".join(path.read_text("utf-8") for path in ROOT.glob("memviz/**/*.css"))
    assert "text-decoration-line: underline" in styles
    assert re.findall(r"text-decoration: [\w-]+ [^;}]+", styles) == []
