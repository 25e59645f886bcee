"""Trace -> captions, figures and exports. No Streamlit."""
