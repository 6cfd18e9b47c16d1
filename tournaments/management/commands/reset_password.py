from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.access.sign_in import reset_path
from tournaments.management import base
from tournaments.models import Account
from tournaments.text.names import join_with_and


class Command(base.Command):
    help = "Print a link with which an account sets a new password. It works once, for a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the account signs in with")
        parser.add_argument("--port", type=int, default=8000, help="the port that `serve` uses (default 8000)")

    def handle(self, *args: Any, **options: Any) -> None:
        accounts = {account.username: account for account in Account.objects.order_by("username")}
        alike = [account for name, account in accounts.items() if name.casefold() == options["name"].casefold()]
        account = accounts.get(options["name"]) or next(iter(alike), None)
        if account is None:
            known = _("There are: %(names)s.") % {"names": join_with_and(list(accounts), most=20)} if accounts else ""
            unknown = _("There is no account called %(name)s.") % {"name": options["name"]}
            raise Refusal(f"{unknown} {known}".strip())
        self.stdout.write((settings.PUBLIC_URL or f"http://127.0.0.1:{options['port']}") + reset_path(account))
