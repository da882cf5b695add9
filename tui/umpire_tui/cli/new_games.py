"""The command `new-game`."""

import os
import sys
from argparse import Namespace

import umpire
from umpire.imported import Import, aid_in_files, descriptions
from umpire.starter import NewGame
from umpire.text.wording import printable


def new_game(options: Namespace) -> None:
    new = NewGame(_name_in(options))
    report = []
    if options.files:
        pending = Import(new, aid_in_files(options.files, options.dice, options.rolls))
        if _has_a_terminal() and not options.no_review:
            _review(pending, ascii_only=options.ascii)
        else:
            pending.save()
        report = descriptions.describe_aid(pending.aid)
    elif options.dice or options.rolls:
        raise umpire.InputError("--dice and --rolls are for a player aid. Name one with --from.")
    else:
        new.save_the_starter()
    for line in [f"Wrote {new.path}", *report]:
        print(printable(line))
    print(f'Edit it, check it with "umpire check", and play it with "umpire {new.id}".')


def _name_in(options: Namespace) -> str:
    """In `--from table.csv NAME`, the name has been taken for one more file."""
    if options.name is None and len(options.files) > 1 and not os.path.isfile(options.files[-1]):
        return str(options.files.pop())
    if options.name is None:
        raise umpire.InputError('Name the new game, as "umpire new-game my-game".')
    return str(options.name)


def _has_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def _review(pending: Import, *, ascii_only: bool) -> None:
    """Show each table until the player has saved the game, or raise if they leave before that."""
    # These load the journal and the screen, which a script has no use for.
    from umpire_tui.aid_review.page import Review
    from umpire_tui.cli.launch import run_app
    from umpire_tui.session.session import Session

    session = Session(umpire.Library(), opens_a_match=False)

    def leave() -> None:
        session.leaving = True

    review = Review(session, pending, when_saved=leave, when_left=leave)
    try:
        review.open()
        run_app(session, ascii_only=ascii_only)
    finally:
        session.close()
    if not review.is_saved:
        raise umpire.InputError("The game was not confirmed, so nothing was written.")
