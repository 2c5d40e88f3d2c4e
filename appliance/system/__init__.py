"""The computer around the appliance: its board, systemd, its health and its boot partition."""
