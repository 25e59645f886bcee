"""Lessons, exercises and worksheets. No Streamlit."""
