"""Ordered pages as a book: texts that run from page to page, with their notes in place."""
