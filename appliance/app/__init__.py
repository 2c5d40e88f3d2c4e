"""The loop, and the one place where an appliance is put together."""
