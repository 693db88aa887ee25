"""Reading a request as people type it, and saying back what was understood."""
