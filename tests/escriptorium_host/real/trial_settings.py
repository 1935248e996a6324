"""A real eScriptorium with our app, on a database and a media folder of its own. It sends and reports nothing."""

import os

from escriptorium.settings import *  # noqa: F403
from escriptorium.settings import DATABASES, INSTALLED_APPS, LOGGING

INSTALLED_APPS += ["kraken_readorder.hosts.escriptorium.server"]
READORDER_QUEUE = "ordering"
READORDER_PAUSE = 2

DATABASES["default"].update(NAME=os.environ["TRIAL_DATABASE"], TEST={"NAME": os.environ["TRIAL_DATABASE"]})
MEDIA_ROOT = os.environ["TRIAL_FOLDER"]
LOGGING["handlers"]["file"]["filename"] = os.path.join(MEDIA_ROOT, "error.log")
ALLOWED_HOSTS = ["127.0.0.1"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DISABLE_ELASTICSEARCH = True
STATICFILES_DIRS = []
