"""One folder for each thing that a player can do beside making moves."""
