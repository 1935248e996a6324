"""From a Page to an Order. Knows no XML, kraken or Django."""
