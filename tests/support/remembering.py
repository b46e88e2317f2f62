"""Workers that make a world or a picture once in a run, though hundreds of tests begin with the same one."""

import os
import pickle
from hashlib import sha256

from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.campaigns.workers.pool import Workers


class RememberingWorkers(Workers):
    """Every job still goes to a real worker, and every turn is really resolved. The workers share `folder`."""

    def __init__(self, size, folder):
        super().__init__(size)
        self._folder = folder

    async def run(self, job, *arguments, batch=False):
        ours = all(each.__module__.startswith("hegemon_") for each in arguments if callable(each))
        if job in (jobs.make_world, jobs.study) and ours:
            job = _Remembered(job, self._folder)
        return await super().run(job, *arguments, batch=batch)


class _Remembered:
    def __init__(self, job, folder):
        self.__name__, self._job, self._folder = job.__name__, job, folder

    def __call__(self, *arguments):
        path = self._folder / sha256(pickle.dumps((self._job, arguments))).hexdigest()
        if path.exists():
            return pickle.loads(path.read_bytes())
        result = self._job(*arguments)
        (part := path.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(result))
        part.replace(path)
        return result
