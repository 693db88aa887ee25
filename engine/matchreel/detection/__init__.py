"""Finding people in a picture, with YOLO or with no model at all."""
