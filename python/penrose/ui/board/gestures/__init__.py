"""The state machines that turn input on the board into moves."""
