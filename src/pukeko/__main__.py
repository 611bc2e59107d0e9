"""`python -m pukeko` is the `pukeko` command."""

from pukeko.cli import main

if __name__ == "__main__":
    main()
