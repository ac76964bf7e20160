import subprocess
import sys

import pytest

SKIPS = {
    "in a test": "def test(): pytest.skip('no oven')",
    "by a mark": "@pytest.mark.skip('no oven')\ndef test(): pass",
    "of a module": "pytest.skip('no oven', allow_module_level=True)",
}


@pytest.mark.parametrize("skip", SKIPS)
def test_a_skip_fails_the_run_and_keeps_its_reason(skip, pytestconfig, tmp_path):
    (tmp_path / "test_skips.py").write_text(f"import pytest\n{SKIPS[skip]}\n")
    (tmp_path / "test_passes.py").write_text("def test(): pass\n")
    options = ["-c", pytestconfig.inipath, "--rootdir", tmp_path, "--disable-plugin-autoload", "-p", "no_skips"]
    done = subprocess.run([sys.executable, "-m", "pytest", *options, tmp_path], capture_output=True, text=True)
    assert done.returncode != 0
    assert "No test may be skipped in this run. Skipped: no oven" in done.stdout
