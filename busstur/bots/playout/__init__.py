"""The rest of a round, up to the choice of driver, played out in many ways at once."""
