"""A view of ordered pages to send to someone: static HTML that needs no server or network."""
