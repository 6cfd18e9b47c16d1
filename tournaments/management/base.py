"""What every command does first."""

import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.erasure.erasing import erase_after_restore
from tournaments.backups import copies, drafts
from tournaments.server import faults
from tournaments.server.database_versions import one_at_a_time, refuse_newer


def prepare_database(*, writing: bool = False) -> None:
    """Make or upgrade the database, so that any command works on an empty data folder.

    It may have been restored by any means since the last command, so the erasures that it lacks are made again.
    """
    try:
        with one_at_a_time():
            executor = MigrationExecutor(connection)
            refuse_newer(executor.loader.applied_migrations)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False)
            call_command("createcachetable", verbosity=0)
        if writing:  # SQLite opens a read-only file without a word, and the first result would find that out.
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("DELETE FROM django_migrations WHERE id < 0")
        if any(erased := erase_after_restore()):
            text = _("The restored data held details that were erased later. They have been erased again: %(who)s.")
            sys.stderr.write(text % {"who": erased} + "\n")
    except DatabaseError as error:
        fault = faults.recognise(error) if connection.vendor == "sqlite" else None  # Postgres's own words say more.
        facts = {"name": connection.settings_dict["NAME"], "cause": fault or str(error).strip().splitlines()[0]}
        raise Refusal(_("The database %(name)s cannot be opened: %(cause)s") % facts) from None


class Command(BaseCommand):
    """Prepares the database, and turns a refusal into one plain line on standard error."""

    requires_system_checks = []
    needs_database = True
    must_write = False

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            drafts.remove_abandoned(settings.DATA_FOLDER)
            drafts.remove_abandoned(copies.own_folder())
            if self.needs_database:
                prepare_database(writing=self.must_write)
            return super().execute(*args, **options)
        except (Refusal, DatabaseError, OSError) as error:
            reason = error if isinstance(error, Refusal) else faults.recognise(error)
            if reason is None:
                raise
            if self._called_from_command_line:  # type: ignore[attr-defined]
                raise SystemExit(str(reason)) from None
            raise CommandError(str(reason)) from error
