"""The Django app for those who run eScriptorium. Its name in INSTALLED_APPS is that of this package."""
