from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.backups import copies, dumps
from tournaments.server.database_versions import one_at_a_time, refuse_newer


class Command(migrate.Command):
    help = "Make or upgrade the database. It is backed up first, and one from a newer version is refused."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="you have made a backup yourself")

    def handle(self, *args: Any, **options: Any) -> None:
        with one_at_a_time():
            executor = MigrationExecutor(connection)
            applied = executor.loader.applied_migrations
            refuse_newer(applied)
            changing = options["app_label"] or executor.migration_plan(executor.loader.graph.leaf_nodes())
            only_asking = options["plan"] or options["check_unapplied"]
            if applied and changing and not (only_asking or options["no_backup"]):
                if connection.vendor == "sqlite":
                    copies.make("upgrade")
                else:
                    dumps.before_upgrade(applied)
            super().handle(*args, **options)
