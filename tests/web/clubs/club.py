"""A club with something on every page, and the address of each page."""

import re

from django.urls import URLResolver

from scorekeeper.web.clubs import urls
from tests.fixtures.api import event

MARKUP = "<img src=x onerror=alert(1)>"
NAMES = [MARKUP, "W" * 60, "Александра-Вильгельмина Преображенская-Константинопольская", '"Q" & Co']


def routes(patterns=urls.urlpatterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


ROUTES = list(routes())


class FurnishedClub:
    """`casual` is the id of a game that the organiser's browser owns."""

    def __init__(self, league, casual=None):
        self.league = league
        league.patch(league.club, {"name": MARKUP + "Ш" * 30})
        league.patch(league.season, {"name": MARKUP + "Ю" * 30, "attendance_points": 0.5})
        self.night = league.night(NAMES, rounds=2)
        self.ids = {
            "club_id": league.club_id,
            "season_id": league.season_id,
            "night_id": self.night["id"],
            "member_id": league.member(MARKUP),
            "row_id": league.member(MARKUP),
            "kind": "thousand",
            "game_id": self.grow(NAMES).id,
        }
        self.casual = casual or self.ids["game_id"]

    def grow(self, names):
        """Add more of everything that a page lists. Returns a game that is being played."""
        league, night = self.league, f"/nights/{self.night['id']}"
        ids, present = league.members(names), league.get(night)["members"]
        for name in names[1:]:
            game = league.play({MARKUP: 1000, name: -1000})
        game.record(event("dispute", row=game.read()["rows"][0]["id"], note="Miscounted"))
        league.upload(f"date,Imported {len(names)},Other\n2025-02-01,1,2")
        league.post(f"{league.season}/penalties", {"member": ids[0], "points": 1, "reason": MARKUP})
        league.post(f"{league.club}/invitations", {"role": "referee"})
        league.appoint("referee", f"referee-{league.club_id}-{len(names)}")
        match = league.post(f"{league.season}/matches", {"members": ids[:2]})
        league.follow(league.post(f"/matches/{match['id']}/games", {})).record(
            event("final", totals=[1000, 0])
        )
        league.night(names, date="2025-01-15")
        wishes = {"pins": [{"member": ids[0], "table": 0}], "apart": [[ids[0], league.member("X")]]}
        league.patch(night, {"members": sorted({*present, *ids}), **wishes})
        league.post(f"{night}/rounds/0/games")
        playing = league.start(names[:3])
        substitute = {"seat": 1, "member": ids[3]}
        league.post(f"{league.season}/games/{playing.id}/substitutes", substitute)
        league.post(f"{league.season}/bonuses", {"member": ids[0], "points": 1, "reason": MARKUP})
        league.all_time()
        return playing

    def path(self, route, **others):
        ids = self.ids | ({"game_id": self.casual} if "attach" in route else {}) | others
        return re.sub(r"<\w+:(\w+)>", lambda found: ids[found[1]], route)

    def paths(self):
        """Every route, and the forms that a query string brings up."""
        new_season = self.path("/clubs/<uuid:club_id>/seasons/new?kind=thousand")
        copy = f"{new_season}&copy={self.league.season_id}"
        return [*map(self.path, ROUTES), new_season, copy]
