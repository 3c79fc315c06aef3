"""What the client and the server share: the services, and answers as messages."""
