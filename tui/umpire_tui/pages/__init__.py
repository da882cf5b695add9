"""The screens that cover the chart: help, tables, find, the menu and the log."""
