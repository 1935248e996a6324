"""The client for an eScriptorium that someone else runs."""
