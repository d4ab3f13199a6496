"""Input events, and the state machines that turn them into moves."""
