"""What a member can do, and who may. The bot and the page reach the engine only through here."""
