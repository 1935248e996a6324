"""Work on many page files: find them, spread them over processes, and resume."""
