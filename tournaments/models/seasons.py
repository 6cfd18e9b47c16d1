"""Competitions that outlast an event: seasons and ladders. Their tables and orders are derived, never stored."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import HideableRow, StoredRow
from tournaments.models.clubs import Club, Member


class Season(HideableRow):
    class Method(models.TextChoices):
        SCORE = "score", _("The points scored in each section")
        PLACE = "place", _("Points for the place in each section")

    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=60)
    public = models.BooleanField(default=True)
    # Each weight by section id. Not a foreign key, since an archive replaces its sections; any that is gone is ignored.
    weights = models.JSONField(default=dict, blank=True)
    method = models.CharField(max_length=10, choices=Method, default=Method.SCORE)
    place_points = models.JSONField(default=list, blank=True)  # Exact fractions as text, from first place down.
    best = models.PositiveSmallIntegerField(null=True, blank=True)  # How many sections count for each player.
    attendance_points = models.CharField(max_length=20, default="0")
    rating_classes = models.JSONField(default=list, blank=True)  # Under each of these ratings.
    junior_classes = models.JSONField(default=list, blank=True)  # Under each of these ages.
    senior_classes = models.JSONField(default=list, blank=True)  # From each of these ages.
    women = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_season_per_address")]

    @property
    def address(self) -> list[str]:
        return [self.club.slug, self.slug]


class Ladder(HideableRow):
    class Pace(models.TextChoices):
        SLOW = "slow", _("For the slow rating")
        FAST = "fast", _("For the fast rating")
        OFF = "off", _("For neither")

    club = models.ForeignKey(Club, models.PROTECT, related_name="ladders")
    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=60)
    public = models.BooleanField(default=True)
    reach = models.PositiveSmallIntegerField(default=3)  # How many places above one may challenge.
    swap = models.BooleanField(default=False)  # The two change places. Otherwise those between move down too.
    idle_days = models.PositiveSmallIntegerField(null=True, blank=True)  # So long without a game, and one slides.
    slide = models.PositiveSmallIntegerField(default=1)
    club_rated = models.CharField(max_length=10, choices=Pace, default=Pace.SLOW)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_ladder_per_address")]

    @property
    def address(self) -> list[str]:
        return [self.club.slug, self.slug]


class LadderStep(StoredRow):
    """Something that happened on a ladder. The order follows from replaying these by day and number."""

    class Kind(models.TextChoices):
        JOIN = "join"
        LEAVE = "leave"
        MOVE = "move"
        GAME = "game"

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="steps")
    day = models.DateField()
    number = models.PositiveIntegerField()  # The order in which they were recorded.
    kind = models.CharField(max_length=10, choices=Kind)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")  # White, in a game.
    opponent = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    result = models.CharField(max_length=10, blank=True)  # A key of `results.RESULTS`.
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # Where a move by hand leads.
