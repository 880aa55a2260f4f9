import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fixtures.programs import end
from tests.fixtures.server import ROOT


@pytest.fixture(scope="package")
def wheel(tmp_path_factory):
    """Where the wheel is installed, built as the image builds it: from what .dockerignore lets in.

    Its dependencies are this interpreter's own, so no network is needed.
    """
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    for name in (line[1:] for line in lines if line.startswith("!")):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, source)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", target, source]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    shutil.rmtree(source)
    return target


@pytest.fixture
def run_installed(wheel, tmp_path):
    """Starts a command far from the checkout, with only these settings and the installed wheel."""
    programs = [wheel / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    image = {
        "PATH": os.pathsep.join(map(str, programs)),
        "PYTHONPATH": str(wheel),
        "SCOREKEEPER_DATA_DIR": str(tmp_path / "data"),
    }
    started = []

    def run(command, settings):
        with (tmp_path / "log").open("ab") as log:
            process = subprocess.Popen(
                command,
                cwd=tmp_path,
                env=image | settings,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        started.append(process)
        return process

    yield run
    for process in started:
        end(process)
    # Pytest shows this if the test failed.
    print((tmp_path / "log").read_text())
