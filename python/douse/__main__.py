"""The `douse` command."""

import signal
import sys

from ._native import run_program


def main() -> None:
    """Runs the program on this process's arguments, and exits with its code."""
    # The program installs its own handler, and Python's would raise KeyboardInterrupt after it had answered.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_program(["douse", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
