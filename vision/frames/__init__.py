"""Where pictures come from: photos, recordings and live cameras."""
