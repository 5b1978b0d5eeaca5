"""The referee: one table, one set of legality checks and one precedence chain for every caller."""

from replay.engine.referee import Referee
from replay.engine.verdicts import Judged, judge, judge_entry, legal_events, replay

__all__ = ["Judged", "Referee", "judge", "judge_entry", "legal_events", "replay"]
