"""The OCR-D processor `ocrd-kraken-readorder`."""
