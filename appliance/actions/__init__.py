"""What a gesture, a tap or a message asks for, and the one way by which it is done."""
