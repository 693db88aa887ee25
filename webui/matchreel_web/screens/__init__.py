"""The screens, and the panels that several of them show."""
