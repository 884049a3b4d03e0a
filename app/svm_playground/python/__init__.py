"""What Python programs call: `solve`, its results, data and the notebook widget."""
