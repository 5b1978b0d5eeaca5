"""Statistics: each hand becomes `Facts`, a `Census` counts them, and `figures` names the counts."""
