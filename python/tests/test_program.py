import json
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import douse

PROGRAM = Path(sysconfig.get_path("scripts")) / "douse"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_gives_the_program_s_output_and_exit_codes():
    assert run(PROGRAM, "solve", "5x5", "--json").stdout == douse.solve("5x5").to_json() + "\n"
    assert run(PROGRAM, "solve", "10").returncode == 1
    assert run(PROGRAM, "solve", "0x0").returncode == 2
    assert douse.__version__ in run(sys.executable, "-m", "douse", "--version").stdout


def test_ctrl_c_prints_the_best_so_far(tmp_path):
    command = [PROGRAM, "solve", "79x79", "--json", "--checkpoint", tmp_path / "state"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as program:
        while program.poll() is None and not (tmp_path / "state").exists():
            time.sleep(0.05)
        program.send_signal(signal.SIGINT)
        output, errors = program.communicate()
    assert (program.returncode, json.loads(output)["proven"]) == (3, False) and "Traceback" not in errors


def test_only_what_is_needed_is_imported():
    code = """
import sys, douse.__main__
assert "numpy" not in sys.modules
from douse import *
assert list is type([]) and solve([[1]]).presses == 1
assert not {"scipy", "networkx", "distributed"} & set(sys.modules)
"""
    assert run(sys.executable, "-c", code).stderr == ""
