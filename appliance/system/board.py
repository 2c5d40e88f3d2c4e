"""Which computer this is."""

from pathlib import Path


def pi_model(root: Path = Path("/")) -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4"; None on anything but a Pi."""
    file = root / "proc/device-tree/model"
    model = file.read_text().rstrip("\0\n") if file.exists() else ""
    return model if model.startswith("Raspberry Pi") else None
