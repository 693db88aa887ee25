"""The page for phones: Streamlit screens, with routes beside them for uploads, video and links."""
