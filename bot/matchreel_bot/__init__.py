"""The Telegram bot: a thin interface over the library and the job board."""
