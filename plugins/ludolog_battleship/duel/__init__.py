"""The duel: two hidden fleets, and a shot each in turn."""
