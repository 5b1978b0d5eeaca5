"""`python -m replay.cli`, for where the `mjreplay` script is not on the path."""

from replay.cli import main

if __name__ == "__main__":
    main(prog_name="mjreplay")
