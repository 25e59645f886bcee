"""memviz. Start it with `streamlit run app.py`, or with `memviz`."""

from memviz.ui import shell

shell.run()
