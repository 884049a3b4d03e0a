"""A decision function as geometry: contours, regions and surfaces."""
