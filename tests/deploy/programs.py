import subprocess

from deploy.machine import LOCAL

ROOT = LOCAL.parent


def run(*command, **options):
    """What it prints. If it fails, so does the test."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=1800, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout
