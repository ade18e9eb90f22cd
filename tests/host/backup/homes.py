"""Several homes of one user, on a clock that the test sets."""

import time
from datetime import date
from io import BytesIO
from itertools import count

from attrs import asdict

from ludolog import scores
from ludolog.base.folders import Folders
from ludolog.host import Host, backup, savefile
from ludolog.scores.daily import daily_status
from tests.host.toys import add, install

HOUR = 3_600_000


class Homes:
    """Stands in for the log's `time`. Each reading is `step` ms later, and `ahead` is added."""

    strftime, gmtime = staticmethod(time.strftime), staticmethod(time.gmtime)

    def __init__(self, folder):
        self._folder, self._hosts, self._numbers = folder, [], count()
        noon = time.mktime(date.today().timetuple()) * 1000 + 12 * HOUR
        self.now, self.step, self.ahead = int(noon), 1, 0

    def time_ns(self):
        self.now += self.step
        return (self.now + self.ahead) * 1_000_000

    def new(self, database=None):
        folders = Folders.under(self._folder / f"home{next(self._numbers)}")
        self._hosts.append(install(Host(folders, database)))
        if database is None:
            self._hosts[-1].library.log.database.driver.execute("PRAGMA synchronous=OFF")
        return self._hosts[-1]

    def backup(self, host):
        path = self._folder / f"backup{next(self._numbers)}"
        assert not backup.write(host, path).damaged
        return path

    def restored(self, *paths):
        host = self.new()
        for path in paths:
            backup.restore(host, path)
        return host

    def copy(self, host):
        return self.restored(self.backup(host))

    def swap(self, *hosts):
        paths = [self.backup(host) for host in hosts]
        for host in hosts:
            for path in paths:
                backup.restore(host, path)

    def close(self):
        for host in self._hosts:
            host.close()


def begun(host, *amounts):
    """Begin a ranked match that is won at a sum of 6."""
    return add(host.new("count", {"goal": 6}), *amounts)


def send(source, match_id, target):
    out = BytesIO()
    savefile.write(source.library, [source.library.find(match_id)], out)
    return savefile.import_file(target, out.getvalue())[0].id


def everything(host):
    """Return every row of the log."""
    log = host.library.log
    return {stream: list(log.read(stream)) for stream in log.streams()}, log.rows()


def shown(host):
    """Return History, the scores and the streak, with each match's last hash in place of its id."""
    matches = host.library.summaries()
    heads = {match.id: match.head for match in matches}

    def plain(value):
        def named(_, field, it):
            return heads.get(it) if field and field.name in ("id", "match") else it

        return asdict(value, value_serializer=named)

    history = sorted(map(plain, matches), key=lambda match: match["head"])
    daily = daily_status(host.library, "count", date.today())
    return history, [*map(plain, scores.load(host).games)], plain(daily)
