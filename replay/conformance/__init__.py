"""Our own legal and illegal records, with expected verdicts, for testing other referees."""
