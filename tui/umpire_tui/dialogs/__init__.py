"""What the menus, lists and pages hold, and what choosing does. `screens/` shows them."""
