"""The scenario around the rolls.

`card` changes a match's card, and `files` and `setting_up` fill one in from a scenario file.
`notices` says what the card has for this phase, `arrivals` brings its reinforcements on, and
`points` counts the Victory Points.
"""
