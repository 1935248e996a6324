"""The review report: static HTML that needs no server or network."""
