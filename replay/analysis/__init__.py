"""What can be worked out from judged hands, beyond their verdicts."""
