import re
from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

NAMED_AS_A_COPY = re.compile(r"(copy|before.the.import)\)?(-\d+)?$")


def group_copies(apps: Apps, schema_editor: object) -> None:
    """A copy has the keys of its original's changes. One that a season counts stays the one that counts."""
    Event, Change, Section, Season = (
        apps.get_model("tournaments", n) for n in ("Event", "Change", "Section", "Season")
    )
    first_changes = Change.objects.exclude(event=None).values("event").annotate(first=models.Min("id")).values("first")
    groups = defaultdict(list)
    for change in Change.objects.filter(pk__in=first_changes).select_related("event").defer("payload").order_by("id"):
        groups[change.club_id, change.uuid].append(change.event)
    counted = {id_ for season in Season._base_manager.filter(removed=False) for id_ in season.weights}
    in_seasons = {event for id_, event in Section._base_manager.values_list("id", "event") if id_ in counted}

    def precedence(event: Any) -> tuple[bool, bool]:
        named_as_a_copy = any(NAMED_AS_A_COPY.search(text) for text in (event.slug, event.name))
        return event.id not in in_seasons, named_as_a_copy

    for (_club, key), events in groups.items():
        if len(events) > 1:
            for number, event in enumerate(sorted(events, key=precedence)):
                Event._base_manager.filter(pk=event.id).update(copy_group=key, copy_number=number)


def mark_the_erased(apps: Apps, schema_editor: object) -> None:
    """Those who came erased in an archive, and sign-ups, are known only by what erasure wrote in their place."""
    apps.get_model("tournaments", "Member")._base_manager.filter(sort_key="~").update(erased=True)
    blanked = models.Q(name="Former member", masked=True) | models.Q(name="Someone", removed=True)
    sign_ups = apps.get_model("tournaments", "SignUp")._base_manager.filter(blanked, email="")
    sign_ups.update(erased=True, removed=True, status="withdrawn")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_short_names")]

    operations = [
        migrations.AddField("event", "copy_group", models.CharField(blank=True, max_length=32)),
        migrations.AddField("event", "copy_number", models.PositiveIntegerField(default=0)),
        migrations.AddField("signup", "erased", models.BooleanField(default=False)),
        migrations.RunPython(group_copies, migrations.RunPython.noop),
        migrations.RunPython(mark_the_erased, migrations.RunPython.noop),
    ]
