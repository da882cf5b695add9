"""The wind, the Environmental Conditions, and rain or snow that comes and goes.

The charts are data. `keeping` has the match keep what they change.
"""
