import os
import queue
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from ad_studio.jobs.messages import Ended, Heard, Listen
from ad_studio.jobs.supervisor import Supervisor
from ad_studio.media.probe import probe


@pytest.fixture
def jobs():
    inbox = queue.Queue()
    with closing(Supervisor(inbox.put)) as supervisor:

        def finish():
            messages = [inbox.get(timeout=60)]
            while not isinstance(messages[-1], Ended):
                messages.append(inbox.get(timeout=60))
            return messages

        yield supervisor, finish


def test_a_worker_that_hangs_is_ended_by_cancel_and_the_next_job_gets_a_new_one(jobs, clip):
    supervisor, finish = jobs
    supervisor.start(Listen(probe(clip)))
    assert finish()[-1] == Ended("done")
    os.kill(pid := supervisor.worker.pid, signal.SIGSTOP)
    supervisor.start(Listen(probe(clip)))
    supervisor.cancel()
    assert finish() == [Ended("cancelled")]
    assert not psutil.pid_exists(pid)
    supervisor.start(Listen(probe(clip)))
    assert isinstance(finish()[-2], Heard)


def test_the_worker_does_not_outlive_a_killed_editor():
    program = (
        "import time; from ad_studio.core.child import Child; from ad_studio.jobs.worker import serve;"
        "child = Child(serve); print(child.pid, flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as editor:
        worker = psutil.Process(int(editor.stdout.readline()))
        editor.kill()
        assert editor.stdout.read() == b""  # it closes when the worker, which shares it, lets go
    gone, alive = psutil.wait_procs([worker], timeout=5)
    assert gone or alive[0].status() == psutil.STATUS_ZOMBIE


def test_the_window_never_imports_torch():
    program = "import sys, ad_studio.cli.main, ad_studio.ui.app; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
