"""For `gunicorn wsgi:app`."""

from replay.app import create_app

app = create_app()
