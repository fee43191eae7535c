"""What the tests of whole projects share. TICKWELL_BUILD is the engine's build folder."""

import atexit
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TICKWELL_BUILD"]).resolve()
WORK = Path(tempfile.mkdtemp()).resolve()
atexit.register(shutil.rmtree, WORK)

ODD_NAME = "Zoë's \"big\" <game> & $HOME; 100%??! \\ 日本🎮"

# With the flags of the checkout's own builds, the engine comes out of ccache.
os.environ["TICKWELL_WERROR"] = "ON"
if shutil.which("ccache"):
    os.environ["CCACHE_DIR"] = subprocess.check_output(["ccache", "-k", "cache_dir"], text=True).strip()


def start(*command, cwd=WORK, **environment):
    return subprocess.Popen([str(word) for word in command], cwd=cwd, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace",
                            env={**os.environ, **{name: str(value) for name, value in environment.items()}})


def finish(process, status=0):
    """Returns all that it printed. A status of None is any failure."""
    output = process.communicate()[0]
    expected = process.returncode != 0 if status is None else process.returncode == status
    assert expected, f"{process.args} exited with {process.returncode}:\n{output}"
    return output


def run(*command, status=0, **options):
    return finish(start(*command, **options), status)


def install():
    """Returns the prefix, which is not where it was installed."""
    run("cmake", "--install", BUILD, "--prefix", WORK / "first place")
    return (WORK / "first place").rename(WORK / "moved here")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{path} has no {old}"
    path.write_text(text.replace(old, new), encoding="utf-8")
