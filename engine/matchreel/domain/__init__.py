"""The vocabulary that every stage shares. Nothing here reads or writes anything."""
