from ui.conftest import data_dir, desktop, launch, new_desktop

__all__ = ["data_dir", "desktop", "launch", "new_desktop"]
