"""Time zones, named so that a database reads them as Python does."""

from datetime import timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo


@cache
def for_database(zone: ZoneInfo) -> tzinfo:
    """The same zone by its present name, or as an offset if it has only ever had one.

    PostgreSQL's image lacks old names, such as Europe/Kiev, and takes CET for winter time all
    year. Django takes the end of Etc/GMT+10 for an offset, and with the wrong sign.
    """
    if (offset := zone.utcoffset(None)) is not None:
        return timezone(offset)
    lines = files("tzdata").joinpath("zoneinfo/tzdata.zi").read_text("utf-8").splitlines()
    links = (line.split() for line in lines if line.startswith("L "))
    return next((ZoneInfo(present) for _, present, old in links if old == zone.key), zone)
