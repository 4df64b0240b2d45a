"""Task mining that learns why an operator goes each way, from a UI log with screenshots."""
