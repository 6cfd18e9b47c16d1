"""The web server's front: an ASGI application that stands before Django. Start with `app.py`."""
