"""A small Django project with as much of eScriptorium's shape as our app and client rely on."""

import os

from django.db.backends.sqlite3.base import DatabaseWrapper

FOLDER = os.environ["STANDIN_FOLDER"]
SECRET_KEY = "only for tests"
ALLOWED_HOSTS = ["127.0.0.1"]
USE_TZ = True
ROOT_URLCONF = "core.api"
MEDIA_ROOT = FOLDER
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/db", "OPTIONS": {"timeout": 30}}}
AUTH_USER_MODEL = "core.User"
INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.auth",
    "core",
    "reporting",
    "kraken_readorder.hosts.escriptorium.server",
]
DISABLE_QUOTAS = False

# Queues named after the folder keep two test runs apart on one Redis.
CELERY_TASK_DEFAULT_QUEUE = f"default-{FOLDER}"
READORDER_QUEUE = f"chosen-{FOLDER}"
READORDER_PAUSE = 0
READORDER_SETTINGS = {"method": "layout"}


def _lock_at_once(connection):
    """SQLite fails a transaction that reads and then meets another writer. PostgreSQL would wait, as this does."""
    connection.cursor().execute("BEGIN IMMEDIATE")


DatabaseWrapper._start_transaction_under_autocommit = _lock_at_once
