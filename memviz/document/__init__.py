"""What a user has made, as one validated value. Links and saved files are that value."""
