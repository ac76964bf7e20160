"""Lets `python -m saywhy` run the command."""

from saywhy.cli import main

if __name__ == "__main__":
    main()
