"""The build back end that lets pip install BeliefScope from its source. It runs scripts/package."""

import subprocess
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    script = Path(__file__).with_name("package")
    written = subprocess.run([script, "--wheel", wheel_directory], stdout=subprocess.PIPE, text=True, check=True)
    return Path(written.stdout.splitlines()[-1]).name
