"""Language models that score how well one text continues another. Only these modules use torch."""
