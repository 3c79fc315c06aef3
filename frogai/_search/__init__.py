"""Turns the compiled searches, which weigh one decision at a time, into whole turns."""
