"""`python -m frogai` is the `frogai` command."""

from frogai._cli import main

if __name__ == "__main__":
    main()
