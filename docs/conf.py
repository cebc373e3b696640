"""Sphinx's settings. `./dev docs` puts the generated reference beside the manual, and runs it."""

project = "Lamina"
extensions = ["myst_parser"]
exclude_patterns = ["figures"]  # performance.md includes them
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3
highlight_language = "none"
html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["reference.css"]
html_title = "Lamina"
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_show_search_summary = False  # a browser will not fetch the excerpts from a local file
