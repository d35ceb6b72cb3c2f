"""Print one logged-in page of Django's admin: `save_django.py PAGE FOLDER`. A `lang` in the query sets the language."""

# mypy: ignore-errors
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import path

page, _, language = sys.argv[1].partition("?lang=")
folder = Path(sys.argv[2])
settings.configure(
    SECRET_KEY="made-up",
    ALLOWED_HOSTS=["testserver"],
    ROOT_URLCONF=__name__,
    LANGUAGE_CODE=language or "en-us",
    TIME_ZONE="UTC",
    STATIC_URL=f"/{folder.name}/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("admin", "auth", "contenttypes", "sessions", "messages")],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()
call_command("migrate", verbosity=0)

from django.contrib import admin  # noqa: E402
from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry  # noqa: E402
from django.contrib.auth.models import Group, User  # noqa: E402
from django.contrib.contenttypes.models import ContentType  # noqa: E402

urlpatterns = [path("admin/", admin.site.urls)]

for first, last, staff in [
    ("Ada", "Testwell", True),
    ("Bruno", "Mockford", False),
    ("Cleo", "Sampleton", True),
    ("Dario", "Fakeley", False),
    ("Edith", "Stubbs", False),
]:
    name = first.lower()
    User.objects.create(username=name, first_name=first, last_name=last, email=f"{name}@example.test", is_staff=staff)
User.objects.filter(pk=1).update(is_superuser=True)
for group in ("Editors", "Support"):
    Group.objects.create(name=group)
for day, (model, label, action) in enumerate(
    [(Group, "Interns", DELETION), (User, "bruno", CHANGE), (Group, "Support", ADDITION)], 1
):
    LogEntry.objects.create(
        user_id=1,
        content_type=ContentType.objects.get_for_model(model),
        object_id="2",
        object_repr=label,
        action_flag=action,
        action_time=datetime(2024, 3, day, tzinfo=UTC),
    )

client = Client()
client.force_login(User.objects.get(pk=1))
response = client.get(page)
if response.status_code != 200:
    sys.exit(f"{page} answered {response.status_code}")
shutil.copytree(Path(admin.__file__).with_name("static"), folder / "static", dirs_exist_ok=True)
catalog = f"jsi18n-{settings.LANGUAGE_CODE}.js"
(folder / "static" / catalog).write_bytes(client.get("/admin/jsi18n/").content)
sys.stdout.buffer.write(response.content.replace(b"/admin/jsi18n/", f"{settings.STATIC_URL}{catalog}".encode()))
