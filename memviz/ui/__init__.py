"""The Streamlit code: what every page shares, and a file or folder for each page."""
