"""What any window needs: colors and fonts, input, widgets, and work on other threads."""
