"""Learning the shipped models, and profiles of a collection."""
