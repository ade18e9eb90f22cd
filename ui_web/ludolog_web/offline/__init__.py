"""The app by itself in a browser. These modules run under Pyodide, called from `page/`."""
