"""The bar, the status line and the dialogs."""
