"""Generated pages, whose order holds by construction. They teach the layouts that the corpus has few of."""
