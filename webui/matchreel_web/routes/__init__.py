"""What is served beside the Streamlit page."""
