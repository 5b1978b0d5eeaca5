"""Speed measurements, and comparisons with other scorers."""
