"""What requests, replies, scenes and links may hold, and how bad ones are refused."""
