"""The ruling desk and the score calculator."""

from replay.web.desk.routes import blueprint

__all__ = ["blueprint"]
