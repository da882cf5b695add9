"""A match's report: `account` gathers what it says, and `writing` puts that in a template."""
