"""The choices of `weather` and `underfoot` that several rules treat alike."""

RAIN = ("rain", "heavy-rain")
SNOWFALL = ("falling-snow", "heavy-snow")
SOFT_GROUND = ("mud", "deep-snow")
