"""`umpire host`: serving one match to tablets, over SSH and in a browser.

The `door` decides who comes in, and at which seat. Each seat's app is a process of its own, on its
own pty (`seat_process`), so that one which crashes or stalls affects no other. `ssh` and `web`
only carry bytes between a tablet and that pty. `serving` starts and stops them all.
"""
