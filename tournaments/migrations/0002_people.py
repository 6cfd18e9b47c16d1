from django.apps.registry import Apps
from django.db import migrations, models

from tournaments.people.names import sort_key


def file_members_without_titles(apps: Apps, _schema_editor: object) -> None:
    """Entries keep their keys, since the pairing numbers of stored events follow from them."""
    members = apps.get_model("tournaments", "Member")._base_manager
    moved = [member for member in members.filter(erased=False) if member.sort_key != sort_key(member.name)]
    for member in moved:
        member.sort_key = sort_key(member.name)
    members.bulk_update(moved, ["sort_key"], batch_size=400)


def take_pupils_as_guests(apps: Apps, _schema_editor: object) -> None:
    """From now on. Those who are stored already stay members."""
    apps.get_model("tournaments", "Event")._base_manager.filter(kind="school").update(newcomers_are_guests=True)


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='newcomers_are_guests',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='member',
            name='is_not',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='member',
            name='masked_for_doubt',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='member',
            name='may_be',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='member',
            name='status',
            field=models.CharField(choices=[('member', 'Member'), ('guest', 'Guest'), ('former', 'Former member')], default='member', max_length=10),
        ),
        migrations.RunPython(file_members_without_titles, migrations.RunPython.noop),
        migrations.RunPython(take_pupils_as_guests, migrations.RunPython.noop),
    ]
