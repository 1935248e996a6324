"""A small Django project with as much of eScriptorium's shape as our app and client rely on."""

import os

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
READORDER_SETTINGS = {"method": "layout"}
