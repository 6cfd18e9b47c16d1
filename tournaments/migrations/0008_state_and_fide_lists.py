from django.apps.registry import Apps
from django.db import migrations, models


def name_single_lists(apps: Apps, _schema_editor: object) -> None:
    """FIDE's lists of one rating were stored as its combined list. Only their file's name tells them apart."""
    lists = apps.get_model("tournaments", "RatingList").objects.filter(kind="fide")
    for pace in ("standard", "rapid", "blitz"):
        lists.filter(filename__iregex=rf"{pace}_(rating_list|[a-z0-9]+frl)").update(kind=f"fide_{pace}")


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_carried_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="state",
            field=models.CharField(blank=True, max_length=2),
        ),
        migrations.AlterField(
            model_name="ratinglist",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("fide", "FIDE list"),
                    ("fide_standard", "FIDE standard list"),
                    ("fide_rapid", "FIDE rapid list"),
                    ("fide_blitz", "FIDE blitz list"),
                    ("national", "National list"),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(name_single_lists, migrations.RunPython.noop),
    ]
