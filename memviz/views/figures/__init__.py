"""Plotly figures. Each is one figure, however many panels it has, because the browser pays for each one."""
