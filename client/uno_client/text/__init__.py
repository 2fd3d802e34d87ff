"""What every front end says and understands. All of it is plain text, never markup."""
