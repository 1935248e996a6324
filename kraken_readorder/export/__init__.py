"""Write a book as an edition, in TEI or HTML."""
