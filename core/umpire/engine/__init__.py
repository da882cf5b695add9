"""From inputs to an assessment, and from an assessment to results and odds."""
